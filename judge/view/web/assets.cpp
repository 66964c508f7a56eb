#include "judge/view/web/page.hpp"

// The assembler takes the files in whole, which is quicker than compiling them as arrays.
#ifdef __APPLE__
#define AGON_ASSET(name, file) \
  asm(".const\n_" #name ": .incbin \"" AGON_ASSETS "/" file "\"\n.byte 0\n.text")
#elif defined(_WIN32)
#define AGON_ASSET(name, file) \
  asm(".section .rdata\n" #name ": .incbin \"" AGON_ASSETS "/" file "\"\n.byte 0\n.text")
#else
#define AGON_ASSET(name, file)                                                              \
  asm(".pushsection .rodata\n.hidden " #name "\n" #name ": .incbin \"" AGON_ASSETS "/" file \
      "\"\n.byte 0\n.popsection")
#endif

AGON_ASSET(kAgonScript, "agon.js");
AGON_ASSET(kAgonStyle, "agon.css");
AGON_ASSET(kAgonWorker, "service_worker.js");
AGON_ASSET(kAgonMarkdown, "markdown.js");

// NOLINTBEGIN(*-avoid-c-arrays)
extern "C" const char kAgonScript[];
extern "C" const char kAgonStyle[];
extern "C" const char kAgonWorker[];
extern "C" const char kAgonMarkdown[];
// NOLINTEND(*-avoid-c-arrays)

namespace agon::judge::web {

std::string_view script() { return kAgonScript; }
std::string_view style_sheet() { return kAgonStyle; }
std::string_view service_worker() { return kAgonWorker; }
std::string_view markdown_script() { return kAgonMarkdown; }

}  // namespace agon::judge::web
