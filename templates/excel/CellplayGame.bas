Option Explicit

' Sends the board's clicks to cellplay, and paints the replies. No rule of any game is here.

Private Const USER_INTERRUPT As Long = 18
Private Const MAC_ADVICE As String = "Excel for Mac plays by marks: type x in a cell, then save and close. " _
    & """cellplay play"" opens the next turn."

Private game As Object
Private board As Object
Private isBusy As Boolean
Private hasNewTyping As Boolean
Private tookGesture As Boolean
Private isHistoryStale As Boolean

' Returns whether the game handled the click.
Public Function HandleGesture(ByVal target As Object, ByVal gesture As String) As Boolean
    If isBusy Then
        HandleGesture = True
    Else
        tookGesture = False
        Perform gesture, target
        HandleGesture = tookGesture
    End If
End Function

Public Sub HandleTyping(ByVal target As Object)
    hasNewTyping = True
    If Not isBusy Then Perform "typing", target
End Sub

' AutoSave saves every few seconds, so with it the history sheets wait until the workbook is closed.
Public Sub HandleSave(ByVal isSaveAs As Boolean)
    If isBusy Or Not isHistoryStale Then Exit Sub
    If isSaveAs Then
        Perform "save_as", Nothing
    ElseIf Not CellplayExcel.IsAutoSaving() Then
        Perform "save", Nothing
    End If
End Sub

' Returns whether the workbook may close. A macro that waits for a reply would go on without it.
Public Function HandleClose() As Boolean
    If isBusy Then Exit Function
    If isHistoryStale And CellplayExcel.IsAutoSaving() Then Perform "save", Nothing
    ' Excel may yet ask whether to save. The server that this starts ends when it has been idle.
    CellplayMailbox.StopServer
    HandleClose = True
End Function

' All work goes through here, so that every way out restores Excel's settings.
Private Sub Perform(ByVal task As String, ByVal target As Object)
    Dim problem As String
    ' The LibreOffice extension sets this variable, and handles the workbook's clicks itself.
    If Environ("CELLPLAY_EXTENSION") <> "" Then Exit Sub
    ' Excel itself turns the cancel key back on when the macro ends.
    Application.EnableCancelKey = xlDisabled
    CellplayExcel.RememberSettings
    On Error GoTo Failed
    isBusy = True
    CellplayPaint.Problem = ""
    If CellplayExcel.IsExcelForMac() Then Err.Raise CellplayMailbox.FAILURE, , MAC_ADVICE
    If target Is Nothing Then
        UpdateHistory task = "save"
    Else
        PlayInput task, target
    End If
    problem = CellplayPaint.Problem
Finish:
    On Error Resume Next
    isBusy = False
    CellplayExcel.RestoreSettings
    CellplayExcel.ShowStatus problem
    Exit Sub
Failed:
    Application.EnableCancelKey = xlDisabled
    problem = IIf(Err.Number = USER_INTERRUPT, "Cancelled. The game is as it was.", Err.Description)
    Resume Finish
End Sub

Private Sub PlayInput(ByVal task As String, ByVal target As Object)
    Dim cell As Object
    Set cell = target.Cells(1, 1)
    Set board = cell.Worksheet
    If game Is Nothing Then SetGame Ask("describe", "").Item("game")
    If IsOnBoard(cell) And IsOneCell(target) And CellplayJson.Contains(game.Item("gestures"), task) Then
        tookGesture = True
        Play ",""gesture"":""" & task & """,""at"":""" & cell.Address(False, False) & """"
    End If
    Do While hasNewTyping
        Play ""
    Loop
End Sub

Private Sub SetGame(ByVal description As Object)
    Set game = description
    CellplayExcel.WaitingText = game.Item("words").Item("thinking")
End Sub

Private Function IsOnBoard(ByVal cell As Object) As Boolean
    Dim area As Object
    Set area = board.Range(game.Item("board"))
    IsOnBoard = cell.Row >= area.Row And cell.Row < area.Row + area.Rows.Count _
        And cell.Column >= area.Column And cell.Column < area.Column + area.Columns.Count
End Function

' For a right-click within a selection, Excel passes the whole selection, not the cell under the mouse.
Private Function IsOneCell(ByVal target As Object) As Boolean
    Dim merged As Object
    Set merged = target.Cells(1, 1).MergeArea
    IsOneCell = target.Rows.Count <= merged.Rows.Count And target.Columns.Count <= merged.Columns.Count
End Function

Private Sub Play(ByVal inputFields As String)
    Dim reply As Object
    hasNewTyping = False
    RequireUnprotected
    Set reply = Ask("play", FileField() & CellplayJson.CellFields(board) & inputFields)
    If Not CellplayJson.Has(reply, "paint") Then Exit Sub
    ' The player may have protected a sheet while the computer thought.
    RequireUnprotected
    CellplayExcel.BeginPainting
    CellplayPaint.PaintTurn board, reply.Item("paint"), reply.Item("save")
    isHistoryStale = True
    SetGame reply.Item("game")
    CellplayExcel.RestoreSettings
End Sub

Private Sub RequireUnprotected()
    If board.ProtectContents Or CellplaySave.SaveSheet().ProtectContents Then
        Err.Raise CellplayMailbox.FAILURE, , game.Item("words").Item("read_only")
    End If
End Sub

' With "file", cellplay notes the turn as that file's latest. Before Save As, the new name is not yet known.
Private Sub UpdateHistory(ByVal isSameFile As Boolean)
    Dim reply As Object, fields As String
    fields = ",""sheets"":" & CellplayHistory.ShownSheets()
    If isSameFile Then fields = fields & FileField()
    Set reply = Ask("history", fields)
    If ThisWorkbook.ProtectStructure Or CellplaySave.SaveSheet().ProtectContents Then Exit Sub
    CellplayExcel.BeginPainting
    CellplayHistory.ReplaceSheets board, reply.Item("history")
    CellplayPaint.PaintTurn board, Nothing, reply.Item("save")
    isHistoryStale = False
End Sub

Private Function FileField() As String
    FileField = ",""file"":" & CellplayJson.Quoted(ThisWorkbook.FullName)
End Function

Private Function Ask(ByVal operation As String, ByVal fields As String) As Object
    Dim reply As Object
    CellplayMailbox.Send "{""version"":1,""client"":""macros"",""op"":""" & operation & """,""save"":" _
        & CellplaySave.ReadSave() & fields & "}"
    Set reply = CellplayJson.Parse(CellplayMailbox.Receive())
    If CellplayJson.Has(reply, "error") Then
        Err.Raise CellplayMailbox.FAILURE, , reply.Item("error").Item("message")
    End If
    Set Ask = reply
End Function
