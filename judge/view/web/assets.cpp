#include "judge/view/web/page.hpp"

// The assembler takes the files in whole, which is quicker than compiling them as arrays.
asm(".pushsection .rodata\n"
    "kAgonScript: .incbin \"" AGON_ASSETS
    "/agon.js\"\n.byte 0\n"
    "kAgonStyle: .incbin \"" AGON_ASSETS
    "/agon.css\"\n.byte 0\n"
    "kAgonWorker: .incbin \"" AGON_ASSETS
    "/keep.js\"\n.byte 0\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char kAgonScript[];  // NOLINT(*-avoid-c-arrays)
extern "C" [[gnu::visibility("hidden")]] const char kAgonStyle[];   // NOLINT(*-avoid-c-arrays)
extern "C" [[gnu::visibility("hidden")]] const char kAgonWorker[];  // NOLINT(*-avoid-c-arrays)

namespace agon::judge::web {

std::string_view script() { return kAgonScript; }
std::string_view style_sheet() { return kAgonStyle; }
std::string_view service_worker() { return kAgonWorker; }

}  // namespace agon::judge::web
