Option Explicit

' There is no handler for a change of selection, since an arrow key would then play a move.

Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = CellplayGame.HandleGesture(Target, "double_click")
End Sub

Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = CellplayGame.HandleGesture(Target, "right_click")
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    CellplayGame.HandleTyping Target
End Sub
