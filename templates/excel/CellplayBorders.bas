Option Explicit

' The "borders" of a format: top, right, bottom and left of every cell in its areas.

' In Excel this takes all lines off. LibreOffice's VBA cannot remove a line, so there it sets them all through UNO.
Public Sub Prepare(ByVal area As Object, ByVal edges As Object)
    Dim native As Object, side As Long
    Set native = CellplayExcel.LibreOfficeRange(area)
    If native Is Nothing Then
        area.Borders.LineStyle = xlLineStyleNone
        Exit Sub
    End If
    For side = 1 To 4
        SetNativeLine native, Choose(side, "Top", "Right", "Bottom", "Left") & "Border2", edges, side
    Next side
End Sub

' Draws only the lines of this weight.
Public Sub DrawLines(ByVal sheet As Object, ByVal cellFormat As Object, ByVal weight As String)
    Dim edges As Object, side As Long, area As Variant
    Set edges = cellFormat.Item("borders")
    For side = 1 To 4
        If WeightOf(edges, side) = weight Then
            If Not CellplayExcel.LibreOfficeRange(sheet.Range("A1")) Is Nothing Then Exit Sub
            For Each area In cellFormat.Item("areas")
                DrawSide sheet.Range(area), side, edges.Item(side)
            Next area
        End If
    Next side
End Sub

Private Function WeightOf(ByVal edges As Object, ByVal side As Long) As String
    If TypeName(edges.Item(side)) <> "Boolean" Then WeightOf = edges.Item(side).Item("weight")
End Function

Private Function WeightIndex(ByVal weight As String) As Long
    WeightIndex = IIf(weight = "thin", 1, IIf(weight = "medium", 2, 3))
End Function

Private Sub DrawSide(ByVal area As Object, ByVal side As Long, ByVal wanted As Object)
    SetLine area.Borders(Choose(side, xlEdgeTop, xlEdgeRight, xlEdgeBottom, xlEdgeLeft)), wanted
    If side Mod 2 = 1 And area.Rows.Count > 1 Then SetLine area.Borders(xlInsideHorizontal), wanted
    If side Mod 2 = 0 And area.Columns.Count > 1 Then SetLine area.Borders(xlInsideVertical), wanted
End Sub

Private Sub SetLine(ByVal edge As Object, ByVal wanted As Object)
    edge.LineStyle = xlContinuous
    edge.Weight = Choose(WeightIndex(wanted.Item("weight")), xlThin, xlMedium, xlThick)
    edge.Color = CellplayJson.ColorOf(wanted.Item("color"))
End Sub

Private Sub SetNativeLine(ByVal native As Object, ByVal sideName As String, ByVal edges As Object, ByVal side As Long)
    Dim edge As Object, thickness As Long
    Set edge = native.getPropertyValue(sideName)
    If WeightOf(edges, side) <> "" Then
        ' In hundredths of a millimetre.
        thickness = Choose(WeightIndex(WeightOf(edges, side)), 26, 62, 88)
        edge.Color = CellplayJson.HexValue(edges.Item(side).Item("color"))
    End If
    edge.LineStyle = 0
    edge.OuterLineWidth = thickness
    edge.LineWidth = thickness
    native.setPropertyValue sideName, edge
End Sub
