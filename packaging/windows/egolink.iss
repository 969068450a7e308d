; UNTESTED: this installer has never been compiled or run. See docs/installing.md.
; After PyInstaller, with Inno Setup 6.3 or newer: iscc /DVersion=0.1.0 packaging\windows\egolink.iss

[Setup]
AppId=EgoLinkDesktop
AppName=EgoLink Desktop
AppVersion={#Version}
DefaultDirName={autopf}\EgoLink Desktop
DisableProgramGroupPage=yes
; A borrowed laptop seldom comes with an administrator's password.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SourceDir=..\..
InfoBeforeFile=packaging\app\notices-preface.txt
OutputDir=dist
OutputBaseFilename=egolink-desktop-setup
UninstallDisplayIcon={app}\egolink-desktop.exe

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\egolink-desktop\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\EgoLink Desktop"; Filename: "{app}\egolink-desktop.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.egolink"; ValueType: string; ValueData: "EgoLink.Study"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\EgoLink.Study"; ValueType: string; ValueData: "EgoLink study"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\EgoLink.Study\DefaultIcon"; ValueType: string; ValueData: "{app}\egolink-desktop.exe,0"
Root: HKA; Subkey: "Software\Classes\EgoLink.Study\shell\open\command"; ValueType: string; ValueData: """{app}\egolink-desktop.exe"" ""%1"""
