Option Explicit

' Takes over the keys that a game asks for. Excel's key bindings hold in all its workbooks, so they last only while the
' board is in front.

Private boundKeys As Object

Public Sub BindKeys(ByVal keys As Object)
    Dim key As Variant
    ReleaseKeys
    Set boundKeys = keys
    For Each key In keys
        Application.OnKey CodeOf(key), "'" & Replace(ThisWorkbook.Name, "'", "''") & "'!CellplayKeys.Key_" & key
    Next key
End Sub

Public Sub ReleaseKeys()
    Dim key As Variant
    If boundKeys Is Nothing Then Exit Sub
    For Each key In boundKeys
        Application.OnKey CodeOf(key)
    Next key
    Set boundKeys = Nothing
End Sub

Private Function CodeOf(ByVal key As String) As String
    Select Case key
        Case "space"
            CodeOf = " "
        Case "enter"
            CodeOf = "~"
        Case Else
            CodeOf = IIf(Len(key) = 1, key, "{" & UCase$(key) & "}")
    End Select
End Function

' OnKey is documented to take the name of a procedure, with no arguments.
Public Sub Key_a(): CellplayEvents.HandleKey "a": End Sub
Public Sub Key_b(): CellplayEvents.HandleKey "b": End Sub
Public Sub Key_c(): CellplayEvents.HandleKey "c": End Sub
Public Sub Key_d(): CellplayEvents.HandleKey "d": End Sub
Public Sub Key_e(): CellplayEvents.HandleKey "e": End Sub
Public Sub Key_f(): CellplayEvents.HandleKey "f": End Sub
Public Sub Key_g(): CellplayEvents.HandleKey "g": End Sub
Public Sub Key_h(): CellplayEvents.HandleKey "h": End Sub
Public Sub Key_i(): CellplayEvents.HandleKey "i": End Sub
Public Sub Key_j(): CellplayEvents.HandleKey "j": End Sub
Public Sub Key_k(): CellplayEvents.HandleKey "k": End Sub
Public Sub Key_l(): CellplayEvents.HandleKey "l": End Sub
Public Sub Key_m(): CellplayEvents.HandleKey "m": End Sub
Public Sub Key_n(): CellplayEvents.HandleKey "n": End Sub
Public Sub Key_o(): CellplayEvents.HandleKey "o": End Sub
Public Sub Key_p(): CellplayEvents.HandleKey "p": End Sub
Public Sub Key_q(): CellplayEvents.HandleKey "q": End Sub
Public Sub Key_r(): CellplayEvents.HandleKey "r": End Sub
Public Sub Key_s(): CellplayEvents.HandleKey "s": End Sub
Public Sub Key_t(): CellplayEvents.HandleKey "t": End Sub
Public Sub Key_u(): CellplayEvents.HandleKey "u": End Sub
Public Sub Key_v(): CellplayEvents.HandleKey "v": End Sub
Public Sub Key_w(): CellplayEvents.HandleKey "w": End Sub
Public Sub Key_x(): CellplayEvents.HandleKey "x": End Sub
Public Sub Key_y(): CellplayEvents.HandleKey "y": End Sub
Public Sub Key_z(): CellplayEvents.HandleKey "z": End Sub
Public Sub Key_0(): CellplayEvents.HandleKey "0": End Sub
Public Sub Key_1(): CellplayEvents.HandleKey "1": End Sub
Public Sub Key_2(): CellplayEvents.HandleKey "2": End Sub
Public Sub Key_3(): CellplayEvents.HandleKey "3": End Sub
Public Sub Key_4(): CellplayEvents.HandleKey "4": End Sub
Public Sub Key_5(): CellplayEvents.HandleKey "5": End Sub
Public Sub Key_6(): CellplayEvents.HandleKey "6": End Sub
Public Sub Key_7(): CellplayEvents.HandleKey "7": End Sub
Public Sub Key_8(): CellplayEvents.HandleKey "8": End Sub
Public Sub Key_9(): CellplayEvents.HandleKey "9": End Sub
Public Sub Key_left(): CellplayEvents.HandleKey "left": End Sub
Public Sub Key_right(): CellplayEvents.HandleKey "right": End Sub
Public Sub Key_up(): CellplayEvents.HandleKey "up": End Sub
Public Sub Key_down(): CellplayEvents.HandleKey "down": End Sub
Public Sub Key_space(): CellplayEvents.HandleKey "space": End Sub
Public Sub Key_enter(): CellplayEvents.HandleKey "enter": End Sub
Public Sub Key_backspace(): CellplayEvents.HandleKey "backspace": End Sub
