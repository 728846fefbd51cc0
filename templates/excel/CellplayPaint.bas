Option Explicit

' Carries out the "paint" and "history" of cellplay's replies.

Private Const POINTS_PER_PIXEL As Double = 0.75
' A column's width counts in digits of the workbook's font, and has some padding besides.
Private Const DIGIT_PIXELS As Double = 7
Private Const PADDING_PIXELS As Double = 5

Public Sub PaintSheet(ByVal sheet As Object, ByVal changes As Object)
    Dim part As Variant
    For Each part In changes.Item("unmerge")
        sheet.Range(part).UnMerge
    Next part
    For Each part In changes.Item("texts")
        WriteBlock sheet.Range(part.Item("area")), part.Item("rows")
    Next part
    For Each part In changes.Item("formats")
        ApplyCoat sheet, part
    Next part
    For Each part In changes.Item("merge")
        sheet.Range(part).Merge
    Next part
    For Each part In changes.Item("heights")
        SetHeight sheet.Range(part.Item("area")).EntireRow, part.Item("pixels")
    Next part
    For Each part In changes.Item("widths")
        SetWidth sheet.Range(part.Item("area")).EntireColumn, part.Item("pixels")
    Next part
    For Each part In changes.Item("names")
        ThisWorkbook.Names.Add part.Item("name"), _
            "='" & Replace(sheet.Name, "'", "''") & "'!" & sheet.Range(part.Item("area")).Address
    Next part
    If CellplayJson.Has(changes, "list") Then MoveList sheet, changes.Item("list")
    If CellplayJson.Has(changes, "zoom") Then ActiveWindow.Zoom = changes.Item("zoom")
End Sub

Public Sub ReplaceSheets(ByVal board As Object, ByVal history As Object)
    Dim part As Variant, leader As Object, added As Object, shown As String
    shown = ThisWorkbook.ActiveSheet.Name
    Application.DisplayAlerts = False
    For Each part In history.Item("remove")
        ThisWorkbook.Worksheets(part).Delete
    Next part
    Application.DisplayAlerts = True
    For Each part In history.Item("add")
        If SheetOr(part.Item("name"), Nothing) Is Nothing Then
            Set leader = board
            If CellplayJson.Has(part, "after") Then Set leader = SheetOr(part.Item("after"), board)
            Set added = ThisWorkbook.Worksheets.Add(, leader)
            added.Name = part.Item("name")
            PaintSheet added, part.Item("paint")
        End If
    Next part
    Set leader = SheetOr(shown, board)
    leader.Activate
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
    Dim down As Long, across As Long, oneRow As Object, cell As Object, wanted As Variant
    For down = 1 To contents.Count
        Set oneRow = contents.Item(down)
        For across = 1 To oneRow.Count
            Set cell = area.Cells(down, across)
            wanted = oneRow.Item(across)
            If CellplayJson.TextOf(cell.Value) <> CStr(wanted) Then WriteCell cell, wanted
        Next across
    Next down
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

Private Sub ApplyCoat(ByVal sheet As Object, ByVal coat As Object)
    Dim area As Variant
    For Each area In coat.Item("areas")
        Restyle sheet.Range(area), coat
        SetBorders sheet.Range(area), coat.Item("borders")
    Next area
End Sub

Private Sub Restyle(ByVal area As Object, ByVal coat As Object)
    Dim alignment As String
    If CellplayJson.Has(coat, "fill") Then
        area.Interior.Color = ColorOf(coat.Item("fill"))
    Else
        area.Interior.ColorIndex = xlColorIndexNone
    End If
    With area.Font
        .Name = coat.Item("font")
        .Size = coat.Item("size")
        .Bold = coat.Item("bold")
        .Color = ColorOf(coat.Item("color"))
    End With
    alignment = coat.Item("align")
    area.HorizontalAlignment = IIf(alignment = "center", xlCenter, xlLeft)
    area.VerticalAlignment = IIf(alignment = "top_paragraph", xlTop, xlCenter)
    area.WrapText = (Right$(alignment, 9) = "paragraph")
End Sub

' Every cell of the area has these four edges, which come as top, right, bottom, left.
Private Sub SetBorders(ByVal area As Object, ByVal edges As Object)
    Dim native As Object
    Set native = LibreOfficeRange(area)
    If Not native Is Nothing Then
        SetNativeBorder native, "TopBorder2", edges, 1
        SetNativeBorder native, "RightBorder2", edges, 2
        SetNativeBorder native, "BottomBorder2", edges, 3
        SetNativeBorder native, "LeftBorder2", edges, 4
        Exit Sub
    End If
    SetBorder area.Borders(xlEdgeTop), edges, 1
    SetBorder area.Borders(xlEdgeRight), edges, 2
    SetBorder area.Borders(xlEdgeBottom), edges, 3
    SetBorder area.Borders(xlEdgeLeft), edges, 4
    If area.Rows.Count > 1 Then SetBorder area.Borders(xlInsideHorizontal), edges, 3
    If area.Columns.Count > 1 Then SetBorder area.Borders(xlInsideVertical), edges, 2
End Sub

Private Sub SetBorder(ByVal stroke As Object, ByVal edges As Object, ByVal side As Long)
    Dim wanted As Object
    If TypeName(edges.Item(side)) = "Boolean" Then
        stroke.LineStyle = xlLineStyleNone
        Exit Sub
    End If
    Set wanted = edges.Item(side)
    stroke.LineStyle = xlContinuous
    Select Case wanted.Item("weight")
        Case "thin"
            stroke.Weight = xlThin
        Case "medium"
            stroke.Weight = xlMedium
        Case Else
            stroke.Weight = xlThick
    End Select
    stroke.Color = ColorOf(wanted.Item("color"))
End Sub

' LibreOffice's imitation of Borders cannot take a line away, so its own objects are used. Excel has none.
Private Function LibreOfficeRange(ByVal area As Object) As Object
    Set LibreOfficeRange = Nothing
    On Error Resume Next
    Set LibreOfficeRange = area.getCellRange()
End Function

Private Sub SetNativeBorder(ByVal native As Object, ByVal sideName As String, ByVal edges As Object, ByVal side As Long)
    Dim stroke As Object, wanted As Object, thickness As Long
    Set stroke = native.getPropertyValue(sideName)
    If TypeName(edges.Item(side)) <> "Boolean" Then
        Set wanted = edges.Item(side)
        ' In hundredths of a millimetre.
        thickness = IIf(wanted.Item("weight") = "thin", 26, IIf(wanted.Item("weight") = "medium", 62, 88))
        stroke.Color = CellplayJson.HexValue(wanted.Item("color"))
    End If
    stroke.LineStyle = 0
    stroke.OuterLineWidth = thickness
    stroke.LineWidth = thickness
    native.setPropertyValue sideName, stroke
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

Private Sub MoveList(ByVal sheet As Object, ByVal list As Object)
    Dim choice As Variant, choices As String, constants As String
    sheet.Range(list.Item("clear")).Validation.Delete
    For Each choice In list.Item("choices")
        choices = choices & "," & choice
        constants = constants & ";""" & Replace(choice, """", """""") & """"
    Next choice
    choices = Mid$(choices, 2)
    If Not LibreOfficeRange(sheet.Range("A1")) Is Nothing Then choices = Mid$(constants, 2)
    ' Such a list would be refused, or taken for a formula. The words can still be typed.
    If Len(choices) > 255 Or Left$(choices, 1) = "=" Then Exit Sub
    With sheet.Range(list.Item("at")).Validation
        .Delete
        .Add xlValidateList, xlValidAlertStop, xlBetween, choices
        .ShowError = False
    End With
End Sub
