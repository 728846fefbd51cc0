Option Explicit

' Reads a sheet for a request. Most of a sheet is empty, so only the cells with content are visited.

' The largest sheet that cellplay accepts.
Private Const WHOLE_SHEET As String = "A1:ADT2000"

' The members "cells" and "formulas", as JSON.
Public Function SheetFields(ByVal sheet As Object) As String
    Dim areas As Collection, area As Variant, formulas As String
    Set areas = New Collection
    AddAreas areas, sheet, xlCellTypeFormulas
    For Each area In areas
        formulas = formulas & ",""" & area.Address(False, False) & """"
    Next area
    ' Excel searches no protected sheet. Each of ours has constants.
    If Not AddAreas(areas, sheet, xlCellTypeConstants) Then
        areas.Add Application.Intersect(sheet.UsedRange, sheet.Range(WHOLE_SHEET))
    End If
    SheetFields = ",""cells"":" & RowsOf(areas) & ",""formulas"":[" & Mid$(formulas, 2) & "]"
End Function

' Returns whether there were any. SpecialCells reports none by an error.
Private Function AddAreas(ByVal areas As Collection, ByVal sheet As Object, ByVal kind As Long) As Boolean
    Dim found As Object, number As Long
    On Error GoTo NoneFound
    Set found = sheet.Range(WHOLE_SHEET).SpecialCells(kind)
    For number = 1 To found.Areas.Count
        areas.Add found.Areas(number)
    Next number
    AddAreas = True
NoneFound:
End Function

Private Function RowsOf(ByVal areas As Collection) As String
    Dim texts() As String, lengths() As Long, jsonRows() As String, area As Variant, contents As Variant
    Dim rowCount As Long, columnCount As Long, rowIndex As Long, columnIndex As Long, top As Long, before As Long
    For Each area In areas
        rowCount = Larger(rowCount, area.Row + area.Rows.Count - 1)
        columnCount = Larger(columnCount, area.Column + area.Columns.Count - 1)
    Next area
    ReDim texts(1 To rowCount, 1 To columnCount)
    ReDim lengths(1 To rowCount)
    ReDim jsonRows(0 To rowCount - 1)
    For Each area In areas
        top = area.Row - 1
        before = area.Column - 1
        ' One cell more, so that the value is always an array.
        contents = area.Resize(area.Rows.Count + 1, area.Columns.Count).Value
        For rowIndex = 1 To area.Rows.Count
            For columnIndex = 1 To area.Columns.Count
                texts(top + rowIndex, before + columnIndex) = CellplayJson.TextOf(contents(rowIndex, columnIndex))
            Next columnIndex
            lengths(top + rowIndex) = Larger(lengths(top + rowIndex), before + area.Columns.Count)
        Next rowIndex
    Next area
    For rowIndex = 1 To rowCount
        jsonRows(rowIndex - 1) = "[" & Mid$(RowOf(texts, rowIndex, lengths(rowIndex)), 2) & "]"
    Next rowIndex
    RowsOf = "[" & Join(jsonRows, ",") & "]"
End Function

Private Function RowOf(texts() As String, ByVal rowIndex As Long, ByVal length As Long) As String
    Dim columnIndex As Long, json As String
    For columnIndex = 1 To length
        If texts(rowIndex, columnIndex) = "" Then
            json = json & ","""""
        Else
            json = json & "," & CellplayJson.Quoted(texts(rowIndex, columnIndex))
        End If
    Next columnIndex
    RowOf = json
End Function

Private Function Larger(ByVal one As Long, ByVal other As Long) As Long
    Larger = IIf(one > other, one, other)
End Function
