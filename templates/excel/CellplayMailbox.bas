Option Explicit

' Exchanges lines with a hidden "cellplay serve --mailbox NUMBER" through files. It is started once, and runs for as
' long as the file NUMBER.stay exists. Its path comes from the user's cellplay home, and never from a workbook.

Public Const FAILURE As Long = 513
Public Const USER_INTERRUPT As Long = 18
Private Const IDLE_SECONDS As Long = 1800
Private Const SECONDS_TO_TAKE As Long = 2
Private Const SECONDS_TO_START As Long = 15
Private Const SECONDS_TO_ANSWER As Long = 120
Private Const SECONDS_TO_STOP As Long = 3
Private Const SECONDS_PER_DAY As Long = 86400

' The path of the mailbox's files, without an extension. Empty while no server runs.
Private mailbox As String
Private isReplyDue As Boolean

Public Sub Send(ByVal request As String)
    ' A wait that was cancelled leaves the server busy with the old request.
    If isReplyDue Then StopServer
    isReplyDue = True
    If mailbox <> "" Then
        If CellplaySystem.Exists(mailbox & ".stay") Then
            Deliver request
            If WasTaken(SECONDS_TO_TAKE) Then Exit Sub
        End If
    End If
    StartServer request
    If Not WasTaken(SECONDS_TO_START) Then Err.Raise FAILURE, , "The program did not start. Run: cellplay addin install"
End Sub

Public Function Receive() As String
    If WasInterrupted() Then
        ' The search ends with its best so far.
        CellplaySystem.WriteFile mailbox & ".stop", ""
        If Not WaitUntil(mailbox & ".reply", True, SECONDS_TO_STOP, xlDisabled) Then Err.Raise USER_INTERRUPT
        TryDelete mailbox & ".stop"
    End If
    If Not CellplaySystem.Exists(mailbox & ".reply") Then Err.Raise FAILURE, , "No answer came."
    Receive = CellplaySystem.ReadFile(mailbox & ".reply")
    CellplaySystem.DeleteFile mailbox & ".reply"
    isReplyDue = False
End Function

' Waits for the reply, or for Esc.
Private Function WasInterrupted() As Boolean
    On Error GoTo Interrupted
    WaitUntil mailbox & ".reply", True, SECONDS_TO_ANSWER, xlErrorHandler
    Exit Function
Interrupted:
    Application.EnableCancelKey = xlDisabled
    WasInterrupted = True
End Function

' The next request gets a new mailbox, so a late reply can never be taken for its answer.
Public Sub StopServer()
    If mailbox = "" Then Exit Sub
    TryDelete mailbox & ".request"
    TryDelete mailbox & ".stay"
    TryDelete mailbox & ".stop"
    TryDelete mailbox & ".reply"
    mailbox = ""
End Sub

Private Sub StartServer(ByVal request As String)
    Dim folder As String, program As String, number As String
    StopServer
    folder = CellplaySystem.HomeFolder() & Application.PathSeparator & "addin" & Application.PathSeparator
    program = InstalledProgram(folder & "installation.json")
    Randomize
    Do
        number = CStr(CLng(Rnd() * 100000000))
    Loop While CellplaySystem.Exists(folder & number & ".stay") Or CellplaySystem.Exists(folder & number & ".reply")
    mailbox = folder & number
    CellplaySystem.WriteFile mailbox & ".stay", CStr(IDLE_SECONDS)
    Deliver request
    CellplaySystem.Launch """" & program & """ serve --mailbox " & number
End Sub

Private Function InstalledProgram(ByVal record As String) As String
    Dim program As String
    If Not CellplaySystem.Exists(record) Then Err.Raise FAILURE, , "To play by clicks, run: cellplay addin install"
    program = CellplayJson.Parse(CellplaySystem.ReadFile(record)).Item("program")
    If Not CellplaySystem.Exists(program) Then Err.Raise FAILURE, , program & " is gone. Run: cellplay addin install"
    InstalledProgram = program
End Function

' Renames it into place, so that the server never reads half a request.
Private Sub Deliver(ByVal request As String)
    CellplaySystem.WriteFile mailbox & ".draft", request
    CellplaySystem.RenameFile mailbox & ".draft", mailbox & ".request"
End Sub

' Whichever side deletes the request owns it, so none is carried out twice.
Private Function WasTaken(ByVal seconds As Long) As Boolean
    WasTaken = WaitUntil(mailbox & ".request", False, seconds, xlErrorHandler)
    If Not WasTaken Then WasTaken = Not TryDelete(mailbox & ".request")
End Function

Private Function TryDelete(ByVal path As String) As Boolean
    On Error GoTo Failed
    CellplaySystem.DeleteFile path
    TryDelete = True
Failed:
End Function

' This is the only place where Esc interrupts the macros.
Private Function WaitUntil(ByVal path As String, ByVal mustExist As Boolean, ByVal seconds As Long, _
        ByVal cancelKey As Long) As Boolean
    Dim started As Double, waited As Double, isDone As Boolean
    started = Timer
    Application.EnableCancelKey = cancelKey
    Do
        isDone = (CellplaySystem.Exists(path) = mustExist)
        waited = Timer - started
        If waited < 0 Then waited = waited + SECONDS_PER_DAY
        If isDone Or waited > seconds Then Exit Do
        CellplayExcel.ShowWaiting waited
    Loop
    Application.EnableCancelKey = xlDisabled
    WaitUntil = isDone
End Function
