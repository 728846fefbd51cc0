Option Explicit

Private Sub Workbook_Activate()
    CellplayEvents.HandleActivation
End Sub

Private Sub Workbook_Deactivate()
    CellplayKeys.ReleaseKeys
End Sub

Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    CellplayEvents.HandleSave SaveAsUI
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    If Not CellplayEvents.HandleClose() Then Cancel = True
End Sub
