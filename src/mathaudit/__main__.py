from mathaudit.cli import main

main()
