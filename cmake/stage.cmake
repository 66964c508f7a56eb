# Script: lays out, under BINARY, the files that an installed Agon has beside its programs. They are
# open to all, since a root judge runs agents and their builds as another user.
set(open
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ
  DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(sdk ${SOURCE}/sdk/ ${SOURCE}/protocol)
set(not_python PATTERN python EXCLUDE)

file(COPY ${sdk} DESTINATION ${BINARY}/include/agon ${open} FILES_MATCHING PATTERN *.hpp PATTERN *.h ${not_python})
file(CONFIGURE OUTPUT ${BINARY}/include/agon.h CONTENT "#include <agon/agon.h>\n")
# `agon pack` puts the sources into an agent's archive, so one that was deleted must not stay.
file(REMOVE_RECURSE ${BINARY}/share/agon/src ${BINARY}/share/agon/starters)
file(COPY ${sdk} DESTINATION ${BINARY}/share/agon/src ${open}
  FILES_MATCHING PATTERN *.cpp PATTERN *.inl ${not_python})
file(COPY ${SOURCE}/sdk/python/agon ${SOURCE}/sdk/python/agon_platforms
  DESTINATION ${BINARY}/lib/agon/python ${open} PATTERN __pycache__ EXCLUDE)
file(COPY ${SOURCE}/agents/starters ${SOURCE}/agents/header ${SOURCE}/examples ${SOURCE}/judge/sandbox/etc
  ${SOURCE}/judge/store/languages.toml ${SOURCE}/judge/store/languages-windows.toml
  ${SOURCE}/judge/store/tools ${SOURCE}/judge/sandbox/init/template.py
  DESTINATION ${BINARY}/share/agon ${open} PATTERN __pycache__ EXCLUDE)
file(COPY ${SOURCE}/docs/games/ DESTINATION ${BINARY}/share/agon/rules ${open})
# The SDK includes nlohmann_json, which the user's compiler may not find.
list(GET JSON_INCLUDE 0 json)
file(COPY ${json}/nlohmann DESTINATION ${BINARY}/share/agon/tools/include ${open})
execute_process(COMMAND chmod -R a+rX ${BINARY}/include ${BINARY}/lib ${BINARY}/share)
