// The files that are built into the program.
#ifndef FOLDCHECK_REWRITES_EMBEDDED_H
#define FOLDCHECK_REWRITES_EMBEDDED_H

// C17 has no #embed, so the assembler reads each file.
#define EMBED(symbol, path)                                                                        \
  __asm__(".pushsection .rodata\n"                                                                 \
          ".globl " #symbol "\n"                                                                   \
          ".hidden " #symbol "\n" #symbol ": .incbin \"" path "\"\n"                               \
          ".byte 0\n"                                                                              \
          ".popsection\n");

typedef struct {
  const char *name, *text;
} EmbeddedFile;

// Ends with a NULL name.
extern const EmbeddedFile embedded_rule_files[];
extern const char embedded_bindings[];
extern const char embedded_common_cpp[], embedded_llvm_cpp[], embedded_mlir_cpp[];

#endif
