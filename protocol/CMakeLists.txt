# An object library, so that an agent links one archive: libagon.a.
add_library(agon_protocol OBJECT json.cpp log_records.cpp messages.cpp quick_json.cpp
  system_text.cpp text.cpp text_file.cpp)
# The headers of Windows define macros with common names.
set_source_files_properties(system_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
agon_include_as(agon_protocol agon/protocol)
target_link_libraries(agon_protocol PUBLIC nlohmann_json::nlohmann_json)
target_compile_features(agon_protocol PUBLIC cxx_std_20)
agon_position_independent(agon_protocol)
