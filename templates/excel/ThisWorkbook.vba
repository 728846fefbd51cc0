Option Explicit

Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    CellplayGame.UpdateHistory
End Sub

' Closing while a macro waits for a reply would leave it running without its workbook.
Private Sub Workbook_BeforeClose(Cancel As Boolean)
    If CellplayGame.IsRunning() Then Cancel = True
End Sub
