# CPack script: lets the system's Python import the package.
file(WRITE ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/python3/dist-packages/agon.pth "/usr/lib/agon/python\n")
