// The files that page.hpp declares.
//
// The assembler takes the files in whole, which is quicker than compiling them as arrays.
#ifdef __APPLE__
#define AGON_ASSET(name, file)                                                              \
  asm(".globl _" #name "\n.const\n_" #name ": .incbin \"" AGON_ASSETS "/" file "\"\n.byte " \
                                                                               "0\n.text")
#elif defined(_WIN32)
#define AGON_ASSET(name, file)                                                        \
  asm(".section .rdata\n.globl " #name "\n" #name ": .incbin \"" AGON_ASSETS "/" file \
      "\"\n.byte 0\n.text")
#else
#define AGON_ASSET(name, file)                                            \
  asm(".pushsection .rodata\n.hidden " #name "\n.globl " #name "\n" #name \
      ": .incbin \"" AGON_ASSETS "/" file "\"\n.byte 0\n.popsection")
#endif

AGON_ASSET(kAgonScript, "agon.js");
AGON_ASSET(kAgonStyle, "agon.css");
AGON_ASSET(kAgonWorker, "service_worker.js");
AGON_ASSET(kAgonMarkdown, "markdown.js");
