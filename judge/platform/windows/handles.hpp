// Converts between the handles and errors of Windows and the judge's descriptors and errors.
#pragma once

#include "judge/platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <memory>

namespace agon::judge {

using OwnedHandle = std::unique_ptr<void, decltype(&::CloseHandle)>;

inline HANDLE handle_of(int descriptor) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library returns a handle as an integer.
  return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
}

/// Empty if the handle is not valid.
inline Fd descriptor_of(HANDLE handle, int flags = 0) {
  return handle == INVALID_HANDLE_VALUE
             ? Fd()
             : Fd(::_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | O_NOINHERIT));
}

inline OwnedHandle copy_handle(int descriptor) {
  HANDLE copy = nullptr;
  ::DuplicateHandle(::GetCurrentProcess(), handle_of(descriptor), ::GetCurrentProcess(), &copy, 0,
                    FALSE, DUPLICATE_SAME_ACCESS);
  return {copy, &::CloseHandle};
}

inline std::error_code last_error() {
  return {static_cast<int>(::GetLastError()), std::system_category()};
}

}  // namespace agon::judge
