Option Explicit

' The sheets that show earlier turns.

' As JSON.
Public Function ShownSheets() As String
    Dim sheet As Object, corner As Object, found As String
    For Each sheet In ThisWorkbook.Worksheets
        ' A search of values would skip the hidden cell.
        Set corner = sheet.Cells.Find(ChrW(167) & "history ", , xlFormulas, xlPart)
        If Not corner Is Nothing Then
            found = found & ",{""name"":" & CellplayJson.Quoted(sheet.Name) _
                & ",""has_objects"":" & IIf(sheet.Shapes.Count + sheet.Comments.Count > 0, "true", "false") _
                & CellplayRead.SheetFields(sheet) & "}"
        End If
    Next sheet
    ShownSheets = "[" & Mid$(found, 2) & "]"
End Function

Public Sub ReplaceSheets(ByVal board As Object, ByVal history As Object)
    Dim part As Variant, previous As Object, added As Object, shown As String
    shown = ThisWorkbook.ActiveSheet.Name
    For Each part In history.Item("remove")
        ThisWorkbook.Worksheets(part).Delete
    Next part
    For Each part In history.Item("add")
        If SheetOr(part.Item("name"), Nothing) Is Nothing Then
            Set previous = board
            If CellplayJson.Has(part, "after") Then Set previous = SheetOr(part.Item("after"), board)
            Set added = ThisWorkbook.Worksheets.Add(, previous)
            added.Name = part.Item("name")
            CellplayPaint.PaintTurn added, part.Item("paint"), Nothing
        End If
    Next part
    Set previous = SheetOr(shown, board)
    previous.Activate
End Sub

Private Function SheetOr(ByVal title As String, ByVal otherwise As Object) As Object
    Dim sheet As Object
    Set SheetOr = otherwise
    For Each sheet In ThisWorkbook.Worksheets
        If LCase$(sheet.Name) = LCase$(title) Then Set SheetOr = sheet
    Next sheet
End Function
