// LLVM's C API is stable, so another version's library can stand in for the one that is linked. It
// is loaded into a namespace of its own, since it may need another libstdc++. Then each of the
// program's references to a function of that API is bound anew, as the dynamic linker would bind
// it, so the reader calls LLVM in the ordinary way.
#include "oracle/read/llvm/library.h"

#include "oracle/read/llvm/reader.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void (*AnyFunction)(void);

typedef struct {
  const char *name;
  AnyFunction *slot;
} Reference;

typedef struct {
  Arena *arena;
  LIST(Reference) references;
} Survey;

// The dynamic linker has made the addresses in the dynamic section absolute.
static uintptr_t dynamic_entry(ElfW(Sxword) tag) {
  const ElfW(Dyn) *entry = _DYNAMIC;
  while (entry->d_tag != DT_NULL && entry->d_tag != tag)
    entry++;
  return entry->d_un.d_ptr;
}

// NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers
static void add_references(Survey *survey, uintptr_t base, ElfW(Sxword) table, ElfW(Sxword) size) {
  const ElfW(Rela) *relocations = (const void *)dynamic_entry(table);
  const ElfW(Sym) *symbols = (const void *)dynamic_entry(DT_SYMTAB);
  const char *names = (const void *)dynamic_entry(DT_STRTAB);
  for (size_t i = 0; i < dynamic_entry(size) / sizeof *relocations; i++) {
    const char *name = names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name;
    if (strncmp(name, "LLVM", strlen("LLVM")) == 0)
      LIST_PUSH(survey->arena, survey->references,
                (Reference){name, (void *)(base + relocations[i].r_offset)});
  }
}

static bool rebind(AnyFunction *slot, AnyFunction function) {
  uintptr_t page = (uintptr_t)slot & -(uintptr_t)getpagesize();
  if (mprotect((void *)page, sizeof *slot, PROT_READ | PROT_WRITE) != 0)
    return false;
  *slot = function;
  return true;
}
// NOLINTEND(performance-no-int-to-ptr)

// The first object is the program.
static int survey_program(struct dl_phdr_info *object, size_t size, void *survey) {
  (void)size;
  add_references(survey, object->dlpi_addr, DT_RELA, DT_RELASZ);
  add_references(survey, object->dlpi_addr, DT_JMPREL, DT_PLTRELSZ);
  return 1;
}

static void skip_target(void) {}

// A library need not have every target.
static AnyFunction function_in(void *library, const char *name) {
  AnyFunction function = (AnyFunction)dlsym(library, name);
  return !function && strncmp(name, "LLVMInitialize", strlen("LLVMInitialize")) == 0 ? skip_target
                                                                                     : function;
}

const char *llvm_use_library(Arena *arena, const char *path) {
  void *library = dlmopen(LM_ID_NEWLM, path, RTLD_LAZY);
  if (!library)
    return arena_string(arena, dlerror());
  Survey survey = {arena};
  dl_iterate_phdr(survey_program, &survey);
  if (!survey.references.count)
    return "this foldcheck was linked with a static LLVM";
  LIST_EACH (reference, survey.references)
    if (!function_in(library, reference->name))
      return arena_format(
          arena,
          "it lacks %s, so it is no libLLVM or is too old; LLVM %s reads the IR of older versions",
          reference->name, linked_llvm_version());
  LIST_EACH (reference, survey.references)
    if (!rebind(reference->slot, function_in(library, reference->name)))
      return "the system does not let foldcheck bind its functions anew";
  prepare_llvm_parser();
  return NULL;
}
