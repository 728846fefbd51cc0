Option Explicit

' Changes one area of a sheet. cellplay gives every value in Excel's own units.

Private Const NO_FILL As Long = -1

' Carries out one instruction. Its fields are "area", the address, what to change, and the new values.
Public Sub Paint(ByVal area As Object, ByVal fields As Variant)
    Select Case fields(2)
        Case "text"
            CellplayCells.WriteCell area, CStr(fields(3))
        Case "number"
            CellplayCells.WriteCell area, Val(fields(3))
        Case "unmerge"
            CellplayCells.SplitMerged area
        Case "merge"
            area.Merge
        Case "colors"
            SetColors area, Val(fields(3)), Val(fields(4))
        Case "page_colors"
            If IsBare(area, Val(fields(5))) Then SetColors area, Val(fields(3)), Val(fields(4))
        Case "font"
            area.Font.Name = fields(3)
            area.Font.Size = Val(fields(4))
            area.Font.Bold = (fields(5) = "1")
        Case "align"
            area.HorizontalAlignment = CLng(fields(3))
            area.VerticalAlignment = CLng(fields(4))
            area.WrapText = (fields(5) = "1")
        Case "no_lines"
            area.Borders.LineStyle = xlLineStyleNone
        Case "line"
            SetLine area.Borders(CLng(fields(3))), Val(fields(4)), Val(fields(5))
        Case "uno_line"
            SetUnoLine CellplayExcel.LibreOfficeRange(area), fields(3), Val(fields(4)), Val(fields(5))
        Case "height"
            area.EntireRow.Hidden = (Val(fields(3)) = 0)
            If Val(fields(3)) > 0 Then area.EntireRow.RowHeight = Val(fields(3))
        Case "width"
            area.EntireColumn.Hidden = (Val(fields(3)) = 0)
            If Val(fields(3)) > 0 Then area.EntireColumn.ColumnWidth = Val(fields(3))
        Case "name"
            ThisWorkbook.Names.Add fields(3), fields(4)
        Case "no_list"
            area.Validation.Delete
        Case "list"
            area.Validation.Add xlValidateList, xlValidAlertStop, xlBetween, fields(3)
            area.Validation.ShowError = False
        Case "print_area"
            SetPrintArea area, fields(3)
        Case "zoom"
            If CellplayExcel.IsBoardInFront() Then ActiveWindow.Zoom = CLng(fields(3))
        Case "headings"
            If CellplayExcel.IsBoardInFront() Then ActiveWindow.DisplayHeadings = (fields(3) = "1")
        Case "scroll"
            If CellplayExcel.IsBoardInFront() Then ActiveWindow.ScrollRow = area.Row
            If CellplayExcel.IsBoardInFront() Then ActiveWindow.ScrollColumn = area.Column
    End Select
End Sub

Private Sub SetColors(ByVal area As Object, ByVal fill As Long, ByVal ink As Long)
    If fill = NO_FILL Then area.Interior.ColorIndex = xlColorIndexNone Else area.Interior.Color = fill
    area.Font.Color = ink
End Sub

' Whether all cells are empty and have this fill. Where cells differ, Excel gives Null.
Private Function IsBare(ByVal area As Object, ByVal fill As Long) As Boolean
    Dim hasFill As Variant
    hasFill = IIf(fill = NO_FILL, area.Interior.ColorIndex = xlColorIndexNone, area.Interior.Color = fill)
    If Not IsNull(hasFill) Then IsBare = hasFill And Application.WorksheetFunction.CountA(area) = 0
End Function

Private Sub SetLine(ByVal edge As Object, ByVal weight As Long, ByVal color As Long)
    edge.LineStyle = xlContinuous
    edge.Weight = weight
    edge.Color = color
End Sub

' Sets a border through UNO. In LibreOffice all borders are set this way, since its VBA cannot remove a border.
Private Sub SetUnoLine(ByVal cells As Object, ByVal side As String, ByVal thickness As Long, ByVal color As Long)
    Dim edge As Object
    Set edge = cells.getPropertyValue(side)
    edge.Color = color
    edge.LineStyle = 0
    edge.OuterLineWidth = thickness
    edge.LineWidth = thickness
    cells.setPropertyValue side, edge
End Sub

' Sets the print area, unless the player chose their own. Excel refuses all page setup if there is no printer.
Private Sub SetPrintArea(ByVal area As Object, ByVal ourLastArea As String)
    Dim present As String
    On Error GoTo NoPrinter
    present = Replace(area.Worksheet.PageSetup.PrintArea, "$", "")
    If present = "" Or present = ourLastArea Then area.Worksheet.PageSetup.PrintArea = area.Address
NoPrinter:
End Sub
