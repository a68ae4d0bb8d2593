@echo off
rem Double-click this on Windows. It is plain ASCII, so it reads the same in every code page.
setlocal
title wishkey
if not exist "%~dp0tools\launcher\__main__.py" goto still_zipped

rem Nobody sees the search for a Python, so it must not download one or ask a question.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "PYLAUNCHER_ALLOW_INSTALL="
set "PYLAUNCHER_ALWAYS_INSTALL="

call :find_python
if not defined PYTHON call :ask_install_manager
rem An old Python will say that it is.
if not defined PYTHON set "PYTHON=%OLD_PYTHON%"
if not defined PYTHON goto no_python

cmd /d /c %PYTHON% "%~dp0tools\launcher" %*
if "%errorlevel%"=="0" exit /b 0
goto stay_open

:find_python
rem The Microsoft Store's comes last: Windows deletes what it has saved when it is removed.
set "PYTHON="
set "STORE_PYTHON="
set "OLD_PYTHON="
call :try py -3
call :try python
call :try python3
if not defined PYTHON set "PYTHON=%STORE_PYTHON%"
exit /b

:try
if defined PYTHON exit /b
rem Only a real Python answers 10 to 12. The "python" that Windows comes with just offers the Store.
rem A cmd of its own lets this file go on where "python" is itself a batch file, as with pyenv.
cmd /d /c %* -c "import sys; sys.exit(11 + ('PythonSoftwareFoundation.Python.3' in sys.base_prefix) if sys.version_info >= (3, 11) else 10)" <nul >nul 2>nul
if "%errorlevel%"=="12" set "STORE_PYTHON=%*"
if "%errorlevel%"=="11" set "PYTHON=%*"
if "%errorlevel%"=="10" set "OLD_PYTHON=%*"
exit /b

:ask_install_manager
rem This is what python.org hands out, and it comes with no Python.
cmd /d /c pymanager list <nul >nul 2>nul
if not "%errorlevel%"=="0" exit /b
echo Fetching Python first. This needs the internet, and may ask you a question.
echo Henter Python. Det krever internett, og du kan bli spurt om noe.
echo Laddar ner Python. Det sker via internet, och du kan bli ombedd att svara.
echo Python wird geladen. Das braucht Internet, und vielleicht wirst du etwas gefragt.
echo Descargando Python. Hace falta internet, y puede que te pregunte algo.
echo Python va s'installer. Il faut Internet, et une question peut s'afficher.
echo.
cmd /d /c pymanager install default
call :find_python
exit /b

:still_zipped
echo The rest of wishkey is missing. If this is inside a zip file, right-click the zip file,
echo choose Extract All, and double-click play.bat in the new folder.
echo.
echo Resten av wishkey mangler. Ligger dette i en zip-fil, merker du zip-filen,
echo velger Pakk ut alle, og dobbeltklikker play.bat i den nye mappen.
echo.
echo Resten av wishkey saknas. Ligger det i en zip-fil, markera zip-filen,
echo tryck Extrahera alla och starta play.bat i den nya mappen.
echo.
echo Der Rest von wishkey fehlt. Liegt dies in einer Zip-Datei, markiere sie,
echo klicke auf Alle extrahieren und starte play.bat im neuen Ordner.
echo.
echo Falta el resto de wishkey. Si lo abriste dentro de un archivo zip, selecciona el zip,
echo elige Extraer todo y haz doble clic en play.bat en la carpeta nueva.
echo.
echo Il manque le reste de wishkey. Si tu es dans un fichier zip, clique sur le zip,
echo choisis Extraire tout, puis double-clique sur play.bat dans le nouveau dossier.
goto stay_open

:no_python
echo wishkey needs Python, which is free. Install it, and start wishkey again.
echo wishkey trenger Python, som er gratis. Installer det, og start wishkey igjen.
echo wishkey startar inte utan Python. Installera det gratis och starta wishkey igen.
echo wishkey braucht Python. Es ist kostenlos. Installiere es und starte wishkey neu.
echo wishkey necesita Python, que es gratis. Instala Python y vuelve a abrir wishkey.
echo wishkey a besoin de Python, qui est gratuit. Installe-le, puis relance wishkey.
echo.
echo     https://www.python.org/downloads/

:stay_open
echo.
pause
exit /b 1
