Option Explicit

' A JSON reader for cellplay's replies. Objects and arrays are both collections, and a null is False.

Private source As String
Private position As Long

Public Function Parse(ByVal json As String) As Object
    source = json
    position = 1
    Set Parse = NextCollection()
End Function

' Whether the member exists and is neither null nor a Boolean.
Public Function Has(ByVal parent As Object, ByVal key As String) As Boolean
    On Error GoTo Absent
    Has = (TypeName(parent.Item(key)) <> "Boolean")
Absent:
End Function

' An empty list if there is no such member.
Public Function ListOf(ByVal parent As Object, ByVal key As String) As Object
    If Has(parent, key) Then Set ListOf = parent.Item(key) Else Set ListOf = New Collection
End Function

Public Function Contains(ByVal words As Object, ByVal word As String) As Boolean
    Dim number As Long
    For number = 1 To words.Count
        If words.Item(number) = word Then Contains = True
    Next number
End Function

' Escapes all but ASCII, so that the code page does not matter.
Public Function Quoted(ByVal plain As String) As String
    Dim number As Long, code As Long, escaped As String
    ' In LibreOffice, * does not match a line break.
    If (plain Like "*") And Not (plain Like "*[!0-9A-Za-z +/=.,:_]*") Then
        Quoted = """" & plain & """"
        Exit Function
    End If
    For number = 1 To Len(plain)
        code = AscW(Mid$(plain, number, 1))
        If code < 0 Then code = code + 65536
        If code < 32 Or code > 126 Or code = 34 Or code = 92 Then
            escaped = escaped & "\u" & Right$("000" & Hex$(code), 4)
        Else
            escaped = escaped & Chr$(code)
        End If
    Next number
    Quoted = """" & escaped & """"
End Function

Public Function TextOf(ByVal content As Variant) As String
    If IsError(content) Then
        TextOf = "#ERROR"
    ElseIf Not IsEmpty(content) Then
        TextOf = CStr(content)
    End If
End Function

Private Function NextCollection() As Object
    Dim members As Collection, isKeyed As Boolean, key As String
    Set members = New Collection
    isKeyed = (Mid$(source, position, 1) = "{")
    position = position + 1
    Do Until InStr("]}", Mid$(source, position, 1)) > 0
        If isKeyed Then
            key = NextString()
            position = position + 1
        End If
        AddMember members, NextValue(), key
        If Mid$(source, position, 1) = "," Then position = position + 1
    Loop
    position = position + 1
    Set NextCollection = members
End Function

Private Function NextValue() As Variant
    If InStr("[{", Mid$(source, position, 1)) > 0 Then
        Set NextValue = NextCollection()
    ElseIf Mid$(source, position, 1) = """" Then
        NextValue = NextString()
    Else
        NextValue = NextLiteral()
    End If
End Function

Private Sub AddMember(ByVal members As Object, ByVal member As Variant, ByVal key As String)
    If key = "" Then
        members.Add member
    Else
        members.Add member, key
    End If
End Sub

Private Function NextString() As String
    Dim closing As Long, slash As Long, piece As String, letter As String, plain As String
    position = position + 1
    Do
        closing = InStr(position, source, """", vbBinaryCompare)
        piece = Mid$(source, position, closing - position)
        slash = InStr(1, piece, "\", vbBinaryCompare)
        If slash = 0 Then Exit Do
        plain = plain & Left$(piece, slash - 1)
        letter = Mid$(source, position + slash, 1)
        position = position + slash + 1
        If letter = "u" Then
            plain = plain & ChrW(HexValue(Mid$(source, position, 4)))
            position = position + 4
        ElseIf letter = "n" Then
            plain = plain & vbLf
        Else
            plain = plain & letter
        End If
    Loop
    position = closing + 1
    NextString = plain & piece
End Function

Private Function NextLiteral() As Variant
    Dim first As Long, word As String
    first = position
    Do Until InStr(",]}", Mid$(source, position, 1)) > 0
        position = position + 1
    Loop
    word = Mid$(source, first, position - first)
    If word = "true" Or word = "false" Or word = "null" Then
        NextLiteral = (word = "true")
    Else
        NextLiteral = Val(word)
    End If
End Function

' Two digits at a time, since "&H8000" and above would be read as negative.
Public Function HexValue(ByVal digits As String) As Long
    Dim number As Long, total As Long
    For number = 1 To Len(digits) Step 2
        total = total * 256 + CLng("&H" & Mid$(digits, number, 2))
    Next number
    HexValue = total
End Function

' Excel's colours have blue first.
Public Function ColorOf(ByVal digits As String) As Long
    ColorOf = HexValue(Right$(digits, 2) & Mid$(digits, 3, 2) & Left$(digits, 2))
End Function
