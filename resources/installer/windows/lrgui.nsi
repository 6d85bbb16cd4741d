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
!include WordFunc.nsh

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

; Only what the installer wrote: the user may have saved work in the same folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\lrgui.exe"
  RMDir /r "$INSTDIR\${RUNTIME}"
  Delete "${WINDOW}"
  Delete "$INSTDIR\lrgui.exe"
  Delete "$INSTDIR\${NOTICES}"
!macroend

; Takes this folder out of the user's PATH, and appends `ending`. A PATH too long for NSIS's strings is left alone.
!macro EditPath ending
  StrCpy $1 0  ; its size in bytes
  System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
  StrLen $2 "$INSTDIR"
  IntOp $1 $1 / 2
  IntOp $1 $1 + $2
  IntOp $1 $1 + 8
  ${If} $1 < ${NSIS_MAX_STRLEN}
    ReadRegStr $0 HKCU Environment Path
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    StrCpy $0 $0 -1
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
