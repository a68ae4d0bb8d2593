#!/bin/sh
# Double-click this on a Mac. On Linux, run it.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac

stay_open() {
    if [ -t 0 ]; then
        printf '\nPress Return (↵) to close. '
        read -r _
    fi
    exit 1
}

# Take the first Python that is new enough, or else an old one, which will say that it is.
python='' old_python=''
try() {
    [ -z "$python" ] && [ -x "$1" ] || return
    # On a Mac without Apple's developer tools, this one only offers to download them.
    if [ "$1" = /usr/bin/python3 ] && [ -x /usr/bin/xcode-select ]; then
        /usr/bin/xcode-select -p >/dev/null 2>&1 || return
    fi
    "$1" -c 'import sys; sys.exit(10 + (sys.version_info >= (3, 11)))' >/dev/null 2>&1
    case $? in 11) python=$1 ;; 10) old_python=$1 ;; esac
}

if [ ! -f "$here/tools/launcher/__main__.py" ]; then
    echo 'The rest of wishkey is missing. Unpack all of it, and leave play.command in its folder.'
    echo 'Resten av wishkey mangler. Pakk ut alt, og la play.command ligge i mappen sin.'
    echo 'Resten av wishkey saknas. Packa upp allt och låt play.command ligga kvar i sin mapp.'
    echo 'Der Rest von wishkey fehlt. Entpacke alles und lass play.command in seinem Ordner.'
    echo 'Falta el resto de wishkey. Descomprímelo todo y deja play.command en su carpeta.'
    echo 'Il manque le reste de wishkey. Décompresse tout et laisse play.command dans son dossier.'
    stay_open
fi

IFS=:
for folder in $PATH; do try "$folder/python3"; done
unset IFS
# python.org's and Homebrew's need not be on the PATH.
for folder in /Library/Frameworks/Python.framework/Versions/* /opt/homebrew; do
    try "$folder/bin/python3"
done

if [ -z "$python$old_python" ]; then
    echo 'wishkey needs Python, which is free. Install it, and start wishkey again.'
    echo 'wishkey trenger Python, som er gratis. Installer det, og start wishkey igjen.'
    echo 'wishkey behöver Python, som är gratis. Installera det och starta wishkey igen.'
    echo 'wishkey braucht Python. Es ist kostenlos. Installiere es und starte wishkey neu.'
    echo 'wishkey necesita Python, que es gratis. Instálalo y vuelve a abrir wishkey.'
    echo 'wishkey a besoin de Python, qui est gratuit. Installe-le, puis relance wishkey.'
    echo
    echo '    https://www.python.org/downloads/'
    stay_open
fi

"${python:-$old_python}" "$here/tools/launcher" "$@" || stay_open
