Option Explicit

' Changes Excel's settings for the length of one macro, and puts them back.

Private Const SECONDS_TO_NOTICE As Double = 0.5
' Windows calls a program unresponsive after five seconds.
Private Const SECONDS_TO_YIELD As Double = 3
' Of MsoAutomationSecurity. The project has no reference to the Office library.
Private Const RUN_MACROS As Long = 1
Private Const ASK_ABOUT_MACROS As Long = 2

Public WaitingText As String
Private hadEvents As Boolean, hadUpdating As Boolean, hadAlerts As Boolean
Private oldCursor As Long
Private isShowingWait As Boolean, isShowingStatus As Boolean

Public Sub RememberSettings()
    hadEvents = Application.EnableEvents
    hadUpdating = Application.ScreenUpdating
    hadAlerts = Application.DisplayAlerts
    oldCursor = Application.Cursor
End Sub

Public Sub BeginPainting()
    Application.EnableEvents = False
    Application.ScreenUpdating = False
    Application.DisplayAlerts = False
End Sub

' One setting that is refused must not keep the others from being restored.
Public Sub RestoreSettings()
    On Error Resume Next
    Application.EnableEvents = hadEvents
    Application.DisplayAlerts = hadAlerts
    Application.ScreenUpdating = hadUpdating
    If isShowingWait Then Application.Cursor = oldCursor
    isShowingWait = False
End Sub

' A short wait does not yield, so Excel queues the player's next click, and starts no edit or save meanwhile.
Public Sub ShowWaiting(ByVal seconds As Double)
    If seconds > SECONDS_TO_NOTICE And Not isShowingWait Then
        isShowingWait = True
        Application.Cursor = xlWait
        ShowStatus WaitingText
    End If
    If seconds > SECONDS_TO_YIELD Then DoEvents
End Sub

' Lets Excel draw what has been painted.
Public Sub Pause(ByVal seconds As Double)
    Dim started As Double
    started = Timer
    Do
        DoEvents
    Loop While Abs(Timer - started) < seconds
End Sub

' An empty message gives the status bar back to Excel.
Public Sub ShowStatus(ByVal message As String)
    If message <> "" Then
        isShowingStatus = True
        Application.StatusBar = Left$("cellplay: " & message, 255)
    ElseIf isShowingStatus Then
        isShowingStatus = False
        Application.StatusBar = False
    End If
End Sub

' Workbooks.Open would run any file's macros unasked. That is right only for what cellplay wrote into its own home.
Public Sub OpenWorkbook(ByVal path As String)
    Dim book As Object, home As String, oldSecurity As Long, reason As String
    For Each book In Application.Workbooks
        If LCase$(book.FullName) = LCase$(path) Then
            book.Activate
            Exit Sub
        End If
    Next book
    home = Replace(CellplaySystem.HomeFolder(), "/", "\") & "\"
    On Error Resume Next
    oldSecurity = Application.AutomationSecurity
    If LCase$(Left$(Replace(path, "/", "\"), Len(home))) <> LCase$(home) And oldSecurity = RUN_MACROS Then
        Application.AutomationSecurity = ASK_ABOUT_MACROS
    End If
    Err.Clear
    Application.Workbooks.Open path
    reason = Err.Description
    Application.AutomationSecurity = oldSecurity
    On Error GoTo 0
    If reason <> "" Then Err.Raise CellplayMailbox.FAILURE, , reason
End Sub

' Only newer versions of Excel have this property.
Public Function IsAutoSaving() As Boolean
    Dim book As Object
    On Error Resume Next
    Set book = ThisWorkbook
    IsAutoSaving = book.AutoSaveOn
End Function

' Its sandbox hides the cellplay home, and lets a macro start no program.
Public Function IsExcelForMac() As Boolean
    If InStr(Application.OperatingSystem, "Mac") = 0 Then Exit Function
    IsExcelForMac = LibreOfficeRange(ThisWorkbook.Worksheets(1).Range("A1")) Is Nothing
End Function

' The UNO object behind a range. Nothing in Excel.
Public Function LibreOfficeRange(ByVal area As Object) As Object
    Set LibreOfficeRange = Nothing
    On Error Resume Next
    Set LibreOfficeRange = area.getCellRange()
End Function
