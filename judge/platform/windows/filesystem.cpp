#define GHC_WIN_DISABLE_WSTRING_STORAGE_TYPE
#include <ghc/fs_impl.hpp>
