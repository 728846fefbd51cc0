Option Explicit

' Sends the player's inputs to cellplay, and paints the replies. No rule of any game is here.

Private Const SECONDS_PER_DAY As Double = 86400

Public HasNewTyping As Boolean, TookGesture As Boolean, IsHistoryStale As Boolean
Private game As Object
Private board As Object
' When the save's clock was last brought up to date, in seconds.
Private clockStart As Double

Public Sub LoadGame(ByVal sheet As Object)
    Set board = sheet
    If game Is Nothing Then SetGame Ask("describe", "").Item("game")
End Sub

Public Sub ComeToFront()
    If ThisWorkbook.ActiveSheet.CodeName <> "BoardSheet" Then Exit Sub
    LoadGame ThisWorkbook.ActiveSheet
    BindKeys
    ' Its list of games under way may have changed.
    If IsStartSheet() Then Play ""
End Sub

Public Sub PlayGesture(ByVal target As Object, ByVal gesture As String)
    Dim cell As Object, button As Variant
    Set cell = target.Cells(1, 1)
    LoadGame cell.Worksheet
    If Not IsOneCell(target) Then Exit Sub
    TookGesture = IsInside(cell, game.Item("board")) And CellplayJson.Contains(game.Item("gestures"), gesture)
    For Each button In CellplayJson.ListOf(game, "buttons")
        If gesture = "double_click" And IsInside(cell, button) Then TookGesture = True
    Next button
    If TookGesture Then Play ",""gesture"":""" & gesture & """,""at"":""" & cell.Address(False, False) & """"
End Sub

Public Sub PlayKey(ByVal key As String)
    LoadGame ThisWorkbook.ActiveSheet
    Play ",""key"":""" & key & """"
End Sub

' More may be typed while the computer thinks.
Public Sub PlayTyping()
    Do While HasNewTyping And Not (game Is Nothing)
        Play ""
    Loop
End Sub

' With "file", cellplay notes the turn as that file's latest. Before Save As, the new name is not yet known.
Public Sub UpdateHistory(ByVal isSameFile As Boolean)
    Dim reply As Object
    Set reply = Ask("history", ",""sheets"":" & CellplayHistory.ShownSheets() & IIf(isSameFile, FileField(), ""))
    If ThisWorkbook.ProtectStructure Or CellplaySave.SaveSheet().ProtectContents Then Exit Sub
    CellplayExcel.BeginPainting
    CellplayHistory.ReplaceSheets board, reply.Item("history")
    CellplayPaint.PaintTurn board, Nothing, reply.Item("save")
    IsHistoryStale = False
    CellplayExcel.RestoreSettings
End Sub

Private Sub SetGame(ByVal description As Object)
    Set game = description
    clockStart = SecondsNow()
    CellplayExcel.WaitingText = game.Item("words").Item("thinking") & " " & game.Item("words").Item("esc_stops")
End Sub

Private Sub BindKeys()
    If ActiveWorkbook.Name <> ThisWorkbook.Name Or ActiveSheet.Name <> board.Name Then Exit Sub
    CellplayKeys.BindKeys CellplayJson.ListOf(game, "keys")
End Sub

Private Function IsStartSheet() As Boolean
    IsStartSheet = (game.Item("name") = "")
End Function

Private Function SecondsNow() As Double
    SecondsNow = CDbl(Date) * SECONDS_PER_DAY + Timer
End Function

Private Function IsInside(ByVal cell As Object, ByVal address As String) As Boolean
    Dim area As Object
    Set area = board.Range(address)
    IsInside = cell.Row >= area.Row And cell.Row < area.Row + area.Rows.Count _
        And cell.Column >= area.Column And cell.Column < area.Column + area.Columns.Count
End Function

' For a right-click within a selection, Excel passes the whole selection, not the cell under the mouse.
Private Function IsOneCell(ByVal target As Object) As Boolean
    Dim merged As Object
    Set merged = target.Cells(1, 1).MergeArea
    IsOneCell = target.Rows.Count <= merged.Rows.Count And target.Columns.Count <= merged.Columns.Count
End Function

' The player's own move is painted first, and the computer's reply or the next level after a pause.
Private Sub Play(ByVal inputFields As String)
    Dim reply As Object
    Set reply = PlayPart(inputFields)
    If CellplayJson.Has(reply, "pause") Then
        CellplayExcel.Pause reply.Item("pause") / 1000
        Set reply = PlayPart("")
    End If
    If CellplayJson.Has(reply, "open") Then CellplayExcel.OpenWorkbook reply.Item("open")
End Sub

Private Function PlayPart(ByVal inputFields As String) As Object
    Dim reply As Object, fields As String
    HasNewTyping = False
    RequireUnprotected
    fields = ",""two_parts"":true,""elapsed"":" & Format$(Abs(SecondsNow() - clockStart) * 1000, "0")
    Set reply = Ask("play", FileField() & fields & CellplayRead.SheetFields(board) & inputFields)
    ShowTurn reply
    Set PlayPart = reply
End Function

Private Sub ShowTurn(ByVal reply As Object)
    If Not CellplayJson.Has(reply, "paint") Then Exit Sub
    ' The player may have protected a sheet while the computer thought.
    RequireUnprotected
    CellplayExcel.BeginPainting
    CellplayPaint.PaintTurn board, reply.Item("paint"), reply.Item("save")
    SetGame reply.Item("game")
    ' The start sheet holds nothing to save.
    If IsStartSheet() Then ThisWorkbook.Saved = True Else IsHistoryStale = True
    CellplayExcel.RestoreSettings
    BindKeys
End Sub

Private Sub RequireUnprotected()
    If board.ProtectContents Or CellplaySave.SaveSheet().ProtectContents Then
        Err.Raise CellplayMailbox.FAILURE, , game.Item("words").Item("read_only")
    End If
End Sub

Private Function FileField() As String
    FileField = ",""file"":" & CellplayJson.Quoted(ThisWorkbook.FullName)
End Function

Private Function Ask(ByVal operation As String, ByVal fields As String) As Object
    CellplayMailbox.Send "{""version"":1,""client"":""macros"",""op"":""" & operation & """,""save"":" _
        & CellplaySave.ReadSave() & fields & "}"
    Set Ask = NextReply()
End Function

Private Function NextReply() As Object
    Dim reply As Object
    Set reply = CellplayJson.Parse(CellplayMailbox.Receive())
    If CellplayJson.Has(reply, "error") Then
        Err.Raise CellplayMailbox.FAILURE, , reply.Item("error").Item("message")
    End If
    Set NextReply = reply
End Function
