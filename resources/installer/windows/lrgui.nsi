; Installs for one user, with no administrator rights. pack.py defines the names in capitals.
; Silently: setup.exe /S /D=C:\folder

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32  ; wide enough to see that the two programs are nearly the same

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define WINDOW "$INSTDIR\lrgui-window.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\lrgui"
!define CLASSES "Software\Classes"

Name lrgui
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\lrgui"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "lrgui ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WorkStays)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Scene ${LANG_ENGLISH} "lrgui scene"
LangString Scene ${LANG_SIMPCHINESE} "lrgui 场景"
LangString StillOpen ${LANG_ENGLISH} "lrgui is still open. Close it, then try again."
LangString StillOpen ${LANG_SIMPCHINESE} "lrgui 仍在运行。请先关闭，然后重试。"
LangString TooOld ${LANG_ENGLISH} "lrgui needs Windows 10 or later, in 64 bits."
LangString TooOld ${LANG_SIMPCHINESE} "lrgui 需要 64 位的 Windows 10 或更高版本。"
LangString WorkStays ${LANG_ENGLISH} "lrgui will be removed. Your scenes, lessons, preferences and unsaved work stay."
LangString WorkStays ${LANG_SIMPCHINESE} "即将卸载 lrgui。你的场景、课程、偏好设置和未保存的内容都会保留。"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what that version lists as its own, each folder after its contents: the user may have saved work among them.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\lrgui.exe"
  SetDetailsPrint none
  FileOpen $0 "$INSTDIR\${RUNTIME}\${LIST}" r
  ${Do}
    FileReadUTF16LE $0 $1
    StrCpy $1 $1 -1  ; the line's end
    ${IfThen} $1 == "" ${|} ${Break} ${|}
    Delete "$INSTDIR\$1"
    RMDir "$INSTDIR\$1"  ; only if it is empty
  ${Loop}
  FileClose $0
  Delete "$INSTDIR\${RUNTIME}\${LIST}"
  RMDir "$INSTDIR\${RUNTIME}"
  SetDetailsPrint both
!macroend

; Takes this folder out of the user's PATH, and appends `ending`. A PATH too long for NSIS's strings is left alone.
!macro EditPath ending
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  StrLen $1 "$0;;;$INSTDIR"
  ${If} ${Errors}  ; there is none, or it is too long to read
    StrCpy $2 0
    ${Do}
      EnumRegValue $3 HKCU Environment $2
      ${IfThen} $3 == Path ${|} StrCpy $1 ${NSIS_MAX_STRLEN} ${|}
      IntOp $2 $2 + 1
    ${LoopUntil} $3 == ""
  ${EndIf}
  IntOp $1 $1 + 2
  ${If} $1 < ${NSIS_MAX_STRLEN}
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    StrCpy $0 $0 -1
    ${IfThen} $0 == ";" ${|} StrCpy $0 "" ${|}
    StrCpy $0 "$0${ending}"
    StrCpy $0 $0 "" 1
    ${If} $0 == ""
      DeleteRegValue HKCU Environment Path
    ${Else}
      WriteRegExpandStr HKCU Environment Path $0
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ${EndIf}
!macroend

!macro RefreshIcons
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

Section
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  !insertmacro RemoveProgram  ; an earlier version's libraries must not mix with these
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\lrgui.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.lrgui" "" lrgui.scene
  WriteRegStr HKCU "${CLASSES}\lrgui.scene" "" "$(Scene)"
  WriteRegStr HKCU "${CLASSES}\lrgui.scene\DefaultIcon" "" '"${WINDOW}",0'
  WriteRegStr HKCU "${CLASSES}\lrgui.scene\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro RefreshIcons
  !insertmacro EditPath ";$INSTDIR"

  WriteRegStr HKCU "${ENTRY}" DisplayName lrgui
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  SetOutPath $TEMP  ; a program's working folder cannot be removed
  RMDir "$INSTDIR"
  !insertmacro EditPath ""

  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR  ; or else these belong to a copy that was installed later
    Delete "$SMPROGRAMS\lrgui.lnk"
    DeleteRegKey HKCU "${CLASSES}\.lrgui"
    DeleteRegKey HKCU "${CLASSES}\lrgui.scene"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro RefreshIcons
  ${EndIf}
SectionEnd
