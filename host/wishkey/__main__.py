from wishkey.cli import main

main()
