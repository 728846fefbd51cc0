Option Explicit

' Applies the "paint" and "history" of cellplay's replies.

Private Const POINTS_PER_PIXEL As Double = 0.75
' A column's width counts in digits of the workbook's font, and has some padding besides.
Private Const DIGIT_PIXELS As Double = 7
Private Const PADDING_PIXELS As Double = 5

Public Sub PaintSheet(ByVal sheet As Object, ByVal patch As Object)
    Dim part As Variant
    For Each part In patch.Item("unmerge")
        sheet.Range(part).UnMerge
    Next part
    For Each part In patch.Item("texts")
        WriteBlock sheet.Range(part.Item("area")), part.Item("rows")
    Next part
    For Each part In patch.Item("formats")
        ApplyFormat sheet, part
    Next part
    For Each part In patch.Item("merge")
        sheet.Range(part).Merge
    Next part
    For Each part In patch.Item("heights")
        SetHeight sheet.Range(part.Item("area")).EntireRow, part.Item("pixels")
    Next part
    For Each part In patch.Item("widths")
        SetWidth sheet.Range(part.Item("area")).EntireColumn, part.Item("pixels")
    Next part
    For Each part In patch.Item("names")
        ThisWorkbook.Names.Add part.Item("name"), _
            "='" & Replace(sheet.Name, "'", "''") & "'!" & sheet.Range(part.Item("area")).Address
    Next part
    If CellplayJson.Has(patch, "list") Then SetList sheet, patch.Item("list")
    If CellplayJson.Has(patch, "zoom") Then ActiveWindow.Zoom = patch.Item("zoom")
End Sub

Public Sub ReplaceSheets(ByVal board As Object, ByVal history As Object)
    Dim part As Variant, previous As Object, added As Object, shown As String
    shown = ThisWorkbook.ActiveSheet.Name
    Application.DisplayAlerts = False
    For Each part In history.Item("remove")
        ThisWorkbook.Worksheets(part).Delete
    Next part
    Application.DisplayAlerts = True
    For Each part In history.Item("add")
        If SheetOr(part.Item("name"), Nothing) Is Nothing Then
            Set previous = board
            If CellplayJson.Has(part, "after") Then Set previous = SheetOr(part.Item("after"), board)
            Set added = ThisWorkbook.Worksheets.Add(, previous)
            added.Name = part.Item("name")
            PaintSheet added, part.Item("paint")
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

' Cell by cell, since Excel refuses an array over a part of a merged cell.
Private Sub WriteBlock(ByVal area As Object, ByVal contents As Object)
    Dim rowIndex As Long, columnIndex As Long, oneRow As Object, cell As Object, wanted As Variant
    For rowIndex = 1 To contents.Count
        Set oneRow = contents.Item(rowIndex)
        For columnIndex = 1 To oneRow.Count
            Set cell = area.Cells(rowIndex, columnIndex)
            wanted = oneRow.Item(columnIndex)
            If CellplayJson.TextOf(cell.Value) <> CStr(wanted) Then WriteCell cell, wanted
        Next columnIndex
    Next rowIndex
End Sub

Private Sub WriteCell(ByVal cell As Object, ByVal content As Variant)
    If VarType(content) <> vbString Then
        cell.Value = content
    ElseIf content = "" Then
        cell.MergeArea.ClearContents
    Else
        ' The apostrophe keeps a text from being taken for a formula or a date.
        cell.Value = "'" & content
    End If
End Sub

Private Sub ApplyFormat(ByVal sheet As Object, ByVal cellFormat As Object)
    Dim area As Variant
    For Each area In cellFormat.Item("areas")
        SetStyle sheet.Range(area), cellFormat
        SetBorders sheet.Range(area), cellFormat.Item("borders")
    Next area
End Sub

Private Sub SetStyle(ByVal area As Object, ByVal cellFormat As Object)
    Dim alignment As String
    If CellplayJson.Has(cellFormat, "fill") Then
        area.Interior.Color = ColorOf(cellFormat.Item("fill"))
    Else
        area.Interior.ColorIndex = xlColorIndexNone
    End If
    With area.Font
        .Name = cellFormat.Item("font")
        .Size = cellFormat.Item("size")
        .Bold = cellFormat.Item("bold")
        .Color = ColorOf(cellFormat.Item("color"))
    End With
    alignment = cellFormat.Item("align")
    area.HorizontalAlignment = IIf(alignment = "center", xlCenter, xlLeft)
    area.VerticalAlignment = IIf(alignment = "top_paragraph", xlTop, xlCenter)
    area.WrapText = (Right$(alignment, 9) = "paragraph")
End Sub

' Every cell of the area has these four edges, which come as top, right, bottom, left.
Private Sub SetBorders(ByVal area As Object, ByVal edges As Object)
    Dim native As Object, side As Long
    Set native = LibreOfficeRange(area)
    If Not native Is Nothing Then
        For side = 1 To 4
            SetNativeBorder native, Choose(side, "Top", "Right", "Bottom", "Left") & "Border2", edges, side
        Next side
        Exit Sub
    End If
    For side = 1 To 4
        SetBorder area.Borders(Choose(side, xlEdgeTop, xlEdgeRight, xlEdgeBottom, xlEdgeLeft)), edges, side
    Next side
    If area.Rows.Count > 1 Then SetBorder area.Borders(xlInsideHorizontal), edges, 3
    If area.Columns.Count > 1 Then SetBorder area.Borders(xlInsideVertical), edges, 2
End Sub

Private Sub SetBorder(ByVal edge As Object, ByVal edges As Object, ByVal side As Long)
    Dim wanted As Object
    If TypeName(edges.Item(side)) = "Boolean" Then
        edge.LineStyle = xlLineStyleNone
        Exit Sub
    End If
    Set wanted = edges.Item(side)
    edge.LineStyle = xlContinuous
    edge.Weight = Choose(WeightIndex(wanted), xlThin, xlMedium, xlThick)
    edge.Color = ColorOf(wanted.Item("color"))
End Sub

Private Function WeightIndex(ByVal edge As Object) As Long
    WeightIndex = IIf(edge.Item("weight") = "thin", 1, IIf(edge.Item("weight") = "medium", 2, 3))
End Function

' LibreOffice's VBA Borders cannot remove a line, so its UNO range is used. Returns Nothing in Excel.
Private Function LibreOfficeRange(ByVal area As Object) As Object
    Set LibreOfficeRange = Nothing
    On Error Resume Next
    Set LibreOfficeRange = area.getCellRange()
End Function

Private Sub SetNativeBorder(ByVal native As Object, ByVal sideName As String, ByVal edges As Object, ByVal side As Long)
    Dim edge As Object, wanted As Object, thickness As Long
    Set edge = native.getPropertyValue(sideName)
    If TypeName(edges.Item(side)) <> "Boolean" Then
        Set wanted = edges.Item(side)
        ' In hundredths of a millimetre.
        thickness = Choose(WeightIndex(wanted), 26, 62, 88)
        edge.Color = CellplayJson.HexValue(wanted.Item("color"))
    End If
    edge.LineStyle = 0
    edge.OuterLineWidth = thickness
    edge.LineWidth = thickness
    native.setPropertyValue sideName, edge
End Sub

Private Function ColorOf(ByVal digits As String) As Long
    ColorOf = CellplayJson.HexValue(Right$(digits, 2) & Mid$(digits, 3, 2) & Left$(digits, 2))
End Function

Private Sub SetHeight(ByVal area As Object, ByVal pixels As Double)
    area.Hidden = (pixels = 0)
    If pixels > 0 Then area.RowHeight = pixels * POINTS_PER_PIXEL
End Sub

Private Sub SetWidth(ByVal area As Object, ByVal pixels As Double)
    area.Hidden = (pixels = 0)
    If pixels >= DIGIT_PIXELS + PADDING_PIXELS Then
        area.ColumnWidth = (pixels - PADDING_PIXELS) / DIGIT_PIXELS
    ElseIf pixels > 0 Then
        area.ColumnWidth = pixels / (DIGIT_PIXELS + PADDING_PIXELS)
    End If
End Sub

Private Sub SetList(ByVal sheet As Object, ByVal list As Object)
    Dim choice As Variant, choices As String, constants As String
    sheet.Range(list.Item("clear")).Validation.Delete
    For Each choice In list.Item("choices")
        choices = choices & "," & choice
        constants = constants & ";""" & Replace(choice, """", """""") & """"
    Next choice
    choices = Mid$(choices, 2)
    If Not LibreOfficeRange(sheet.Range("A1")) Is Nothing Then choices = Mid$(constants, 2)
    ' Excel refuses a longer list, and reads a leading = as a formula. The words can still be typed.
    If Len(choices) > 255 Or Left$(choices, 1) = "=" Then Exit Sub
    With sheet.Range(list.Item("at")).Validation
        .Delete
        .Add xlValidateList, xlValidAlertStop, xlBetween, choices
        .ShowError = False
    End With
End Sub
