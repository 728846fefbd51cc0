Option Explicit

' Sends the board's clicks to cellplay, and paints the replies. No rule of any game is here.

Private Const SAVE_HEADER As String = "cellplay-save "
' How many rows and columns past the drawing are read, to find it again after lines were inserted.
Private Const MARGIN As Long = 8

Private game As Object
Private board As Object
Private isBusy As Boolean
Private isHistoryStale As Boolean
' The save that the history sheets were drawn for, as JSON.
Private historySave As String

' Returns whether the game handled the click.
Public Function HandleGesture(ByVal target As Object, ByVal gesture As String) As Boolean
    Dim cell As Object
    If ExtensionIsRunning() Then Exit Function
    If isBusy Then
        HandleGesture = True
        Exit Function
    End If
    On Error GoTo Failed
    isBusy = True
    Set cell = target.Cells(1, 1)
    LoadGame cell.Worksheet
    If IsOnBoard(cell) And IsOneCell(target) And CellplayJson.Contains(game.Item("gestures"), gesture) Then
        HandleGesture = True
        Play ",""gesture"":""" & gesture & """,""at"":""" & cell.Address(False, False) & """"
    End If
    Finish ""
    Exit Function
Failed:
    Finish Err.Description
End Function

Public Sub HandleTyping(ByVal target As Object)
    If isBusy Or ExtensionIsRunning() Then Exit Sub
    On Error GoTo Failed
    isBusy = True
    LoadGame target.Worksheet
    Play ""
    Finish ""
    Exit Sub
Failed:
    Finish Err.Description
End Sub

Public Sub UpdateHistory()
    Dim reply As Object
    If isBusy Or Not isHistoryStale Then Exit Sub
    On Error GoTo Failed
    isBusy = True
    Set reply = Ask("history", ",""sheets"":" & HistorySheets() & ",""since"":" & historySave)
    BeginPainting
    CellplayPaint.ReplaceSheets board, reply.Item("history")
    WriteSave reply.Item("save")
    isHistoryStale = False
    Finish ""
    Exit Sub
Failed:
    Finish Err.Description
End Sub

Public Function IsRunning() As Boolean
    IsRunning = isBusy
End Function

' The LibreOffice extension sets this variable, and handles the workbook's clicks itself.
Private Function ExtensionIsRunning() As Boolean
    ExtensionIsRunning = (Environ("CELLPLAY_EXTENSION") <> "")
End Function

Private Sub LoadGame(ByVal sheet As Object)
    Set board = sheet
    If game Is Nothing Then Set game = Ask("describe", "").Item("game")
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

Private Sub Play(ByVal gestureFields As String)
    Dim extent As Object, reply As Object, texts As String
    Set extent = board.Range(game.Item("extent"))
    texts = CellplayJson.TextsOf(board, extent.Rows.Count + MARGIN, extent.Columns.Count + MARGIN)
    Set reply = Ask("play", ",""file"":" & CellplayJson.Quoted(ThisWorkbook.FullName) & ",""cells"":" & texts & gestureFields)
    If Not CellplayJson.Has(reply, "paint") Then Exit Sub
    If Not isHistoryStale Then historySave = ReadSave()
    isHistoryStale = True
    BeginPainting
    ' The save comes first, so that the move counts even if a part of the paint fails.
    WriteSave reply.Item("save")
    Set game = reply.Item("game")
    CellplayPaint.PaintSheet board, reply.Item("paint")
End Sub

Private Function Ask(ByVal operation As String, ByVal fields As String) As Object
    Dim reply As Object, request As String
    request = "{""version"":1,""client"":""macros"",""op"":""" & operation & """,""save"":" & ReadSave() & fields & "}"
    Application.Cursor = xlWait
    Set reply = CellplayJson.Parse(CellplayProgram.Exchange(request))
    If CellplayJson.Has(reply, "error") Then
        Err.Raise CellplayProgram.FAILURE, , reply.Item("error").Item("message")
    End If
    Set Ask = reply
End Function

Private Sub BeginPainting()
    Application.EnableEvents = False
    Application.ScreenUpdating = False
End Sub

Private Sub Finish(ByVal problem As String)
    isBusy = False
    Application.EnableEvents = True
    Application.ScreenUpdating = True
    Application.Cursor = xlDefault
    If problem = "" Then
        Application.StatusBar = False
    Else
        Application.StatusBar = Left$("cellplay: " & problem, 255)
    End If
End Sub

Private Function SaveSheet() As Object
    Dim sheet As Object
    For Each sheet In ThisWorkbook.Worksheets
        If Left$(CellplayJson.TextOf(sheet.Cells(1, 1).Value), Len(SAVE_HEADER)) = SAVE_HEADER Then
            Set SaveSheet = sheet
            Exit Function
        End If
    Next sheet
    Err.Raise CellplayProgram.FAILURE, , "The hidden sheet with the game's save is gone."
End Function

Private Function ReadSave() As String
    Dim sheet As Object, number As Long, saveLines As String
    Set sheet = SaveSheet()
    number = 1
    Do While CellplayJson.TextOf(sheet.Cells(number, 1).Value) <> ""
        saveLines = saveLines & "," & CellplayJson.Quoted(sheet.Cells(number, 1).Value)
        number = number + 1
    Loop
    ReadSave = "[" & Mid$(saveLines, 2) & "]"
End Function

Private Sub WriteSave(ByVal saveLines As Object)
    Dim sheet As Object, number As Long
    Set sheet = SaveSheet()
    For number = 1 To saveLines.Count
        sheet.Cells(number, 1).Value = saveLines.Item(number)
    Next number
    Do While CellplayJson.TextOf(sheet.Cells(number, 1).Value) <> ""
        sheet.Cells(number, 1).ClearContents
        number = number + 1
    Loop
End Sub

Private Function HistorySheets() As String
    Dim sheet As Object, corner As Object, found As String
    For Each sheet In ThisWorkbook.Worksheets
        ' A search of values would skip the hidden cell.
        Set corner = sheet.Cells.Find(ChrW(167) & "history ", , xlFormulas, xlPart)
        If Not corner Is Nothing Then
            found = found & ",{""name"":" & CellplayJson.Quoted(sheet.Name) _
                & ",""cells"":" & CellplayJson.TextsOf(sheet, corner.Row, corner.Column) & "}"
        End If
    Next sheet
    HistorySheets = "[" & Mid$(found, 2) & "]"
End Function
