# For Windows, with MinGW-w64. `./dev test --windows` installs what it names.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(AGON_CROSS_PYTHON ${AGON_CROSS}/win-64)
set(AGON_CROSS_LIBRARIES ${AGON_CROSS}/win-64/Library)
