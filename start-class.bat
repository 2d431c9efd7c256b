@echo off
rem On Windows, double-click this file. It sets up .venv and serves Kostky to the phones on the network.
setlocal
title Kostky
pushd "%~dp0"
if not exist manage.py goto not_unpacked

set PYTHON=py -3
%PYTHON% -c "pass" >nul 2>&1
if errorlevel 1 set PYTHON=python
%PYTHON% -c "pass" >nul 2>&1
if errorlevel 1 goto no_python

%PYTHON% deploy\windows\set_up.py
if errorlevel 1 goto failed
.venv\Scripts\python.exe manage.py serve --lan %*
if errorlevel 1 goto failed
exit /b 0

:not_unpacked
echo Unpack the whole ZIP file first, and then start this file in the unpacked folder.
goto failed

:no_python
echo Kostky needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.

:failed
rem Without this, the window would close before its message could be read.
pause
exit /b 1
