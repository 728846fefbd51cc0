Option Explicit

Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    CellplayGame.HandleSave SaveAsUI
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    If Not CellplayGame.HandleClose() Then Cancel = True
End Sub
