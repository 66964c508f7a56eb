// The files that page.hpp declares.
//
// The assembler takes the files in whole, which is quicker than compiling them as arrays.
#define AGON_BYTES(symbol, file) \
  "\n.globl " symbol "\n" symbol ": .incbin \"" AGON_ASSETS "/" file "\"\n.byte 0\n"
#ifdef __APPLE__
#define AGON_ASSET(name, file) asm(".const" AGON_BYTES("_" #name, file) ".text")
#elif defined(_WIN32)
#define AGON_ASSET(name, file) asm(".section .rdata" AGON_BYTES(#name, file) ".text")
#else
#define AGON_ASSET(name, file) \
  asm(".pushsection .rodata\n.hidden " #name AGON_BYTES(#name, file) ".popsection")
#endif

AGON_ASSET(kAgonScript, "agon.js");
AGON_ASSET(kAgonStyle, "agon.css");
AGON_ASSET(kAgonWorker, "service_worker.js");
AGON_ASSET(kAgonMarkdown, "markdown.js");
