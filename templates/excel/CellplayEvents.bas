Option Explicit

' Takes Excel's events one at a time. All work goes through Perform, so that every way out restores Excel's settings.

Private Const MAC_ADVICE As String = "Excel for Mac plays by marks: type x in a cell, then save and close. " _
    & """cellplay play"" opens the next turn."

Private isBusy As Boolean

' Returns whether the game handled the click.
Public Function HandleGesture(ByVal target As Object, ByVal gesture As String) As Boolean
    If isBusy Then
        HandleGesture = True
    Else
        CellplayGame.TookGesture = False
        Perform "gesture", target, gesture
        HandleGesture = CellplayGame.TookGesture
    End If
End Function

Public Sub HandleTyping(ByVal target As Object)
    CellplayGame.HasNewTyping = True
    Perform "typing", target, ""
End Sub

Public Sub HandleKey(ByVal key As String)
    Perform "key", Nothing, key
End Sub

Public Sub HandleActivation()
    Perform "activation", Nothing, ""
End Sub

' AutoSave saves every few seconds, so with it the history sheets wait until the workbook is closed.
Public Sub HandleSave(ByVal isSaveAs As Boolean)
    If Not CellplayGame.IsHistoryStale Then Exit Sub
    If isSaveAs Then
        Perform "save_as", Nothing, ""
    ElseIf Not CellplayExcel.IsAutoSaving() Then
        Perform "save", Nothing, ""
    End If
End Sub

' Returns whether the workbook may close. A macro that waits for a reply would go on without it.
Public Function HandleClose() As Boolean
    If isBusy Then Exit Function
    If CellplayGame.IsHistoryStale And CellplayExcel.IsAutoSaving() Then Perform "save", Nothing, ""
    ' Excel may yet ask whether to save. The server that this starts ends when it has been idle.
    CellplayMailbox.StopServer
    HandleClose = True
End Function

Private Sub Perform(ByVal task As String, ByVal target As Object, ByVal detail As String)
    Dim message As String
    ' The LibreOffice extension sets this variable, and handles the workbook's clicks itself.
    If isBusy Or Environ("CELLPLAY_EXTENSION") <> "" Then Exit Sub
    ' Excel itself turns the cancel key back on when the macro ends.
    Application.EnableCancelKey = xlDisabled
    CellplayExcel.RememberSettings
    On Error GoTo Failed
    isBusy = True
    CellplayPaint.Problem = ""
    If CellplayExcel.IsExcelForMac() Then Err.Raise CellplayMailbox.FAILURE, , MAC_ADVICE
    Select Case task
        Case "gesture"
            CellplayGame.PlayGesture target, detail
        Case "typing"
            CellplayGame.LoadGame target.Worksheet
        Case "key"
            CellplayGame.PlayKey detail
        Case "activation"
            CellplayGame.ComeToFront
        Case Else
            CellplayGame.UpdateHistory (task = "save")
    End Select
    CellplayGame.PlayTyping
    message = CellplayPaint.Problem
Finish:
    On Error Resume Next
    isBusy = False
    CellplayExcel.RestoreSettings
    CellplayExcel.ShowStatus message
    Exit Sub
Failed:
    Application.EnableCancelKey = xlDisabled
    message = IIf(Err.Number = CellplayMailbox.USER_INTERRUPT, "Cancelled.", Err.Description)
    CellplayGame.HasNewTyping = False
    Resume Finish
End Sub
