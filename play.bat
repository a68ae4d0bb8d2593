@echo off
rem Double-click this on Windows. It is plain ASCII, so it reads the same in every code page.
setlocal
title wishkey
if not exist "%~dp0tools\launcher\__main__.py" goto still_zipped

rem Take the first Python that is new enough, or else an old one, which will say that it is.
set "PYTHON="
set "OLD_PYTHON="
call :try py -3
call :try python
call :try python3
if not defined PYTHON set "PYTHON=%OLD_PYTHON%"
if not defined PYTHON goto no_python

cmd /d /c %PYTHON% "%~dp0tools\launcher" %*
if "%errorlevel%"=="0" exit /b 0
goto stay_open

:try
if defined PYTHON exit /b
rem Only a real Python answers 11 or 10. The "python" that Windows comes with just offers the Store.
rem A cmd of its own lets this file go on where "python" is itself a batch file, as with pyenv.
cmd /d /c %* -c "import sys; sys.exit(10 + (sys.version_info >= (3, 11)))" >nul 2>nul
if "%errorlevel%"=="11" set "PYTHON=%*"
if "%errorlevel%"=="10" set "OLD_PYTHON=%*"
exit /b

:still_zipped
echo The rest of wishkey is missing. If this is inside a zip file, right-click the zip file,
echo choose Extract All, and double-click play.bat in the new folder.
echo.
echo Resten av wishkey mangler. Ligger dette i en zip-fil, merker du zip-filen,
echo velger Pakk ut alle, og dobbeltklikker play.bat i den nye mappen.
goto stay_open

:no_python
echo wishkey needs Python, which is free.
echo Install it from https://www.python.org/downloads/ and start wishkey again.
echo.
echo wishkey trenger Python, som er gratis.
echo Installer det fra https://www.python.org/downloads/ og start wishkey igjen.

:stay_open
echo.
pause
exit /b 1
