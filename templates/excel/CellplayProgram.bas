Option Explicit

' Runs cellplay for one request. Its path comes from the file that "cellplay addin install" writes, and the request
' travels in a file too. The command line holds only that path and a number.

Public Const FAILURE As Long = 513
Private Const SECONDS_TO_START As Long = 15
Private Const SECONDS_TO_ANSWER As Long = 120
Private Const HIDDEN_WINDOW As Long = 0

Public Function Exchange(ByVal request As String) As String
    Dim folder As String, program As String, mailbox As String, started As Date, waited As Long
    folder = HomeFolder() & Application.PathSeparator & "addin" & Application.PathSeparator
    program = InstalledProgram(folder & "installation.json")
    Randomize
    Do
        mailbox = CStr(CLng(Rnd() * 100000000))
    Loop While Exists(folder & mailbox & ".request") Or Exists(folder & mailbox & ".reply")

    WriteFile folder & mailbox & ".request", request
    Launch """" & program & """ serve --mailbox " & mailbox
    started = Now
    Do Until Exists(folder & mailbox & ".reply")
        DoEvents
        waited = DateDiff("s", started, Now)
        If waited > SECONDS_TO_START Then
            If Exists(folder & mailbox & ".request") Then
                DeleteFile folder & mailbox & ".request"
                Err.Raise FAILURE, , "The program did not start. Run: cellplay addin install"
            End If
        End If
        If waited > SECONDS_TO_ANSWER Then Err.Raise FAILURE, , "No answer came. The game is as it was."
    Loop
    Exchange = ReadFile(folder & mailbox & ".reply")
    DeleteFile folder & mailbox & ".reply"
End Function

Private Function InstalledProgram(ByVal record As String) As String
    Dim program As String
    If Not Exists(record) Then Err.Raise FAILURE, , "To play by clicks, run: cellplay addin install"
    program = CellplayJson.Parse(ReadFile(record)).Item("program")
    If Not Exists(program) Then Err.Raise FAILURE, , program & " is gone. Run: cellplay addin install"
    InstalledProgram = program
End Function

Private Function HomeFolder() As String
    Dim onMac As String
    onMac = EnvironmentValue("HOME") & "/Library/Application Support/cellplay"
    If EnvironmentValue("CELLPLAY_HOME") <> "" Then
        HomeFolder = EnvironmentValue("CELLPLAY_HOME")
    ElseIf IsWindows() Then
        HomeFolder = EnvironmentValue("APPDATA") & "\cellplay"
    ElseIf Exists(onMac & "/addin/installation.json") Then
        HomeFolder = onMac
    ElseIf EnvironmentValue("XDG_DATA_HOME") <> "" Then
        HomeFolder = EnvironmentValue("XDG_DATA_HOME") & "/cellplay"
    Else
        HomeFolder = EnvironmentValue("HOME") & "/.local/share/cellplay"
    End If
End Function

' Each routine below has two branches. On Windows, VBA's own statements handle only the system's code page, so the
' scripting objects are used. LibreOffice elsewhere has no such objects, and its statements handle Unicode.

Private Function IsWindows() As Boolean
    IsWindows = (Application.PathSeparator = "\")
End Function

Private Function FileSystem() As Object
    Set FileSystem = CreateObject("Scripting.FileSystemObject")
End Function

Private Function EnvironmentValue(ByVal variable As String) As String
    If IsWindows() Then
        EnvironmentValue = CreateObject("WScript.Shell").Environment("Process").Item(variable)
    Else
        EnvironmentValue = Environ(variable)
    End If
End Function

Private Sub Launch(ByVal commandLine As String)
    If IsWindows() Then
        CreateObject("WScript.Shell").Run commandLine, HIDDEN_WINDOW, False
    Else
        Shell commandLine, HIDDEN_WINDOW
    End If
End Sub

Private Function Exists(ByVal path As String) As Boolean
    If IsWindows() Then
        Exists = FileSystem().FileExists(path)
    Else
        Exists = (Dir(path) <> "")
    End If
End Function

Private Sub WriteFile(ByVal path As String, ByVal content As String)
    Dim stream As Object, handle As Integer
    If IsWindows() Then
        Set stream = FileSystem().CreateTextFile(path, True)
        stream.WriteLine content
        stream.Close
    Else
        handle = FreeFile
        Open path For Output As #handle
        Print #handle, content
        Close #handle
    End If
End Sub

Private Function ReadFile(ByVal path As String) As String
    Dim stream As Object, handle As Integer, content As String
    If IsWindows() Then
        Set stream = FileSystem().OpenTextFile(path)
        content = stream.ReadLine()
        stream.Close
    Else
        handle = FreeFile
        Open path For Input As #handle
        Line Input #handle, content
        Close #handle
    End If
    ReadFile = content
End Function

Private Sub DeleteFile(ByVal path As String)
    If IsWindows() Then
        FileSystem().DeleteFile path
    Else
        Kill path
    End If
End Sub
