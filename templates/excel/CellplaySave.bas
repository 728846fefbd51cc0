Option Explicit

' The game's save: the lines in column A of a hidden sheet.

Private Const SAVE_HEADER As String = "cellplay-save "

Public Function SaveSheet() As Object
    Dim sheet As Object
    For Each sheet In ThisWorkbook.Worksheets
        If Left$(CellplayJson.TextOf(sheet.Cells(1, 1).Value), Len(SAVE_HEADER)) = SAVE_HEADER Then
            Set SaveSheet = sheet
            Exit Function
        End If
    Next sheet
    Err.Raise CellplayMailbox.FAILURE, , "The hidden sheet with the game's save is gone."
End Function

' As JSON.
Public Function ReadSave() As String
    Dim sheet As Object, number As Long, saveLines As String
    Set sheet = SaveSheet()
    number = 1
    Do While CellplayJson.TextOf(sheet.Cells(number, 1).Value) <> ""
        saveLines = saveLines & "," & CellplayJson.Quoted(sheet.Cells(number, 1).Value)
        number = number + 1
    Loop
    ReadSave = "[" & Mid$(saveLines, 2) & "]"
End Function

Public Sub WriteSave(ByVal saveLines As Object)
    Dim sheet As Object, number As Long
    Set sheet = SaveSheet()
    For number = 1 To saveLines.Count
        CellplayCells.WriteCell sheet.Cells(number, 1), saveLines.Item(number)
    Next number
    Do While CellplayJson.TextOf(sheet.Cells(number, 1).Value) <> ""
        CellplayCells.WriteCell sheet.Cells(number, 1), ""
        number = number + 1
    Loop
End Sub
