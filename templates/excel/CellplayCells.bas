Option Explicit

' Writes cells, and remembers what they held, so that a turn is written whole or not at all.

Private changedCells As Collection, oldContents As Collection, splitAreas As Collection, moves As Collection

Public Sub BeginChanges()
    Set changedCells = New Collection
    Set oldContents = New Collection
    Set splitAreas = New Collection
    Set moves = New Collection
End Sub

Public Sub RollBack()
    Dim number As Long, area As Variant, move As Variant
    On Error Resume Next
    For number = changedCells.Count To 1 Step -1
        PutContent changedCells.Item(number), oldContents.Item(number)
    Next number
    For number = moves.Count To 1 Step -1
        move = moves.Item(number)
        move(0).Range(move(1)).Cut move(0).Range(move(2))
    Next number
    For Each area In splitAreas
        area.Merge
    Next area
End Sub

Public Sub SplitMerged(ByVal area As Object)
    If area.Cells(1, 1).MergeArea.Address = area.Address Then splitAreas.Add area
    area.UnMerge
End Sub

' Excel cannot cut a part of a merged cell, so one at the end of the area goes whole.
Public Sub MoveCells(ByVal area As Object, ByVal target As Object)
    Dim sheet As Object, whole As Object, move As Variant
    Set sheet = area.Worksheet
    Set whole = sheet.Range(area, area.Cells(area.Rows.Count, area.Columns.Count).MergeArea)
    move = Array(sheet, target.Resize(whole.Rows.Count, whole.Columns.Count).Address, whole.Cells(1, 1).Address)
    whole.Cut target
    moves.Add move
End Sub

' Cell by cell, since Excel refuses an array over a part of a merged cell.
Public Sub WriteBlock(ByVal area As Object, ByVal contents As Object)
    Dim rowIndex As Long, columnIndex As Long, oneRow As Variant, wanted As Variant
    For Each oneRow In contents
        rowIndex = rowIndex + 1
        columnIndex = 0
        For Each wanted In oneRow
            columnIndex = columnIndex + 1
            WriteCell area.Cells(rowIndex, columnIndex), wanted
        Next wanted
    Next oneRow
End Sub

Public Sub WriteCell(ByVal cell As Object, ByVal content As Variant)
    Dim old As Variant
    old = cell.Value
    If CellplayJson.TextOf(old) = CStr(content) Then Exit Sub
    If cell.HasFormula Then old = cell.Formula Else old = Literal(old)
    PutContent cell, Literal(content)
    changedCells.Add cell
    oldContents.Add old
End Sub

' The apostrophe keeps a text from being taken for a formula or a date.
Private Function Literal(ByVal content As Variant) As Variant
    Literal = content
    If VarType(content) = vbString Then Literal = IIf(content = "", Empty, "'" & content)
End Function

Private Sub PutContent(ByVal cell As Object, ByVal content As Variant)
    If IsEmpty(content) Then
        cell.MergeArea.ClearContents
    Else
        cell.Value = content
    End If
End Sub
