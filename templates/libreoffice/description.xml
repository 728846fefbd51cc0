<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006"
             xmlns:lo="http://libreoffice.org/extensions/description/2011">
  <identifier value="cellplay.calc"/>
  <version value="@VERSION@"/>
  <display-name>
    <name lang="en">cellplay</name>
  </display-name>
  <dependencies>
    <lo:LibreOffice-minimal-version value="7.0" name="LibreOffice 7.0"/>
  </dependencies>
</description>
