# Script: puts the SDK's headers under BINARY/include, beside lib/libagon.a, as an installed Agon has
# them. Agents' builds are given these two, and a root judge runs those builds as another user.
set(open
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ
  DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
file(COPY ${SOURCE}/sdk/ ${SOURCE}/protocol DESTINATION ${BINARY}/include/agon ${open} FILES_MATCHING PATTERN *.hpp)
execute_process(COMMAND chmod a+rX ${BINARY}/include/agon ${BINARY}/lib/libagon.a)
