# For an agent's build by the judge, in which the SDK is on the compiler's paths already.
if(NOT TARGET agon::sdk)
  add_library(agon::sdk INTERFACE IMPORTED)
  set_target_properties(agon::sdk PROPERTIES
    INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_LINK_LIBRARIES "-lagon;-pthread")
endif()
