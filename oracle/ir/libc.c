#include "oracle/ir/libc.h"

#include "oracle/ir/layout.h"

// A prototype is the result and then the parameters, each a type and its marks.
//   v void      s i16       i int       l long, or wider    z size_t    p pointer
//   d double    f float     . the rest  r double, or float where the name has an f added
//   C captures(none)    R readonly    W writeonly    A noalias     U noundef
//   T returned          N nonnull     P allocptr     L allocalign
typedef struct {
  const char *prototype, *names;
  uint32_t flags, bans; // CallFlag and MemoryBan
  bool is_all_noundef;
  Allocator allocator;
} LibraryRow;

enum {
  TAME = CALL_NOFREE | CALL_NOUNWIND,
  ENDS = CALL_NOUNWIND | CALL_WILLRETURN | CALL_MUSTPROGRESS,
  LEAF = ENDS | CALL_NOFREE | CALL_NOCALLBACK,
  NO_ACCESS = NO_READ | NO_WRITE,
  READS_ARGUMENTS = NO_ACCESS & ~NO_ARGUMENT_READ,
  WRITES_ARGUMENTS = NO_ACCESS & ~NO_ARGUMENT_WRITE,
  USES_ARGUMENTS = READS_ARGUMENTS & WRITES_ARGUMENTS,
  SETS_ERRNO = NO_ACCESS & ~NO_ERRNO_WRITE,
  USES_HEAP = NO_ACCESS & ~(NO_INACCESSIBLE_READ | NO_INACCESSIBLE_WRITE),
  FRESH = ALLOCATION_MAKES | ALLOCATION_UNINITIALISED,
};

#define PURE LEAF | CALL_NOSYNC, NO_ACCESS
#define SYSTEM TAME, 0, true
#define MAY_CANCEL CALL_NOFREE, 0, true
#define MALLOC(kind, size, count) ENDS | CALL_NOFREE, USES_HEAP, true, {kind, size, count, "malloc"}
#define RELEASE(kind, size, count)                                                                 \
  ENDS, (USES_HEAP & USES_ARGUMENTS), true, {kind, size, count, "malloc"}
#define DUPLICATE ENDS | CALL_NOFREE, (USES_HEAP & USES_ARGUMENTS), false, {.family = "malloc"}
#define NEW(kind, family)                                                                          \
  CALL_NOFREE, 0, true, { kind, 1, 0, family }
#define DELETE(family)                                                                             \
  CALL_NOUNWIND, 0, true, { ALLOCATION_FREES, 0, 0, family }
#define NOTHROW "RKSt9nothrow_t"
#define ALIGNED "St11align_val_t"
// The mangling of size_t is m or j, and a family goes by the first.
#define OPERATORS(new, delete)                                                                     \
  {"pAN z", new "m " new "j", NEW(FRESH, new "m")},                                                \
      {"pA z p", new "m" NOTHROW " " new "j" NOTHROW, NEW(FRESH, new "m")},                        \
      {"pAN z zL", new "m" ALIGNED " " new "j" ALIGNED,                                            \
       NEW(FRESH | ALLOCATION_ALIGNED, new "m" ALIGNED)},                                          \
      {"pA z zL p", new "m" ALIGNED NOTHROW " " new "j" ALIGNED NOTHROW,                           \
       NEW(FRESH | ALLOCATION_ALIGNED, new "m" ALIGNED)},                                          \
      {"v pPC", delete, DELETE(new "m")}, {"v pPC z", delete "m " delete "j", DELETE(new "m")},    \
      {"v pPC p", delete NOTHROW, DELETE(new "m")},                                                \
      {"v pPC z", delete ALIGNED, DELETE(new "m" ALIGNED)},                                        \
      {"v pPC z p", delete ALIGNED NOTHROW, DELETE(new "m" ALIGNED)}, {                            \
    "v pPC z z", delete "m" ALIGNED " " delete "j" ALIGNED, DELETE(new "m" ALIGNED)                \
  }

// A name also stands for itself with 64 or _unlocked after it.
static const LibraryRow rows[] = {
    {"pA z", "malloc valloc", MALLOC(FRESH, 1, 0)},
    {"pA z", "pvalloc", MALLOC(FRESH, 0, 0)},
    {"pA z z", "calloc", MALLOC(ALLOCATION_MAKES | ALLOCATION_ZEROED, 1, 2)},
    {"pA zL z", "aligned_alloc memalign", MALLOC(FRESH | ALLOCATION_ALIGNED, 2, 0)},
    {"pA pPC z", "realloc reallocf", RELEASE(ALLOCATION_RESIZES, 2, 0)},
    {"pA pPC z z", "reallocarray", RELEASE(ALLOCATION_RESIZES, 2, 3)},
    {"v pPC", "free", RELEASE(ALLOCATION_FREES, 0, 0)},
    {"pA pRC", "strdup __strdup", DUPLICATE},
    {"pA pRC zU", "strndup __strndup", DUPLICATE},
    OPERATORS("_Znw", "_ZdlPv"),
    OPERATORS("_Zna", "_ZdaPv"),

    {"i pC pC z", "bcmp memcmp strncmp", LEAF, READS_ARGUMENTS},
    {"i pC pC", "strcmp", LEAF, READS_ARGUMENTS},
    {"p p i z", "memchr memrchr", LEAF, READS_ARGUMENTS},
    {"p p i", "strchr strrchr", LEAF, READS_ARGUMENTS},
    {"p p pC", "strpbrk strstr", LEAF, READS_ARGUMENTS},
    {"z pC pC", "strcspn strspn", LEAF, READS_ARGUMENTS},
    {"z pC", "strlen wcslen", LEAF, READS_ARGUMENTS},
    {"z pC z", "strnlen", LEAF, READS_ARGUMENTS},
    {"v pRC pWC z", "bcopy", LEAF, USES_ARGUMENTS},
    {"v pWC z", "bzero", LEAF, USES_ARGUMENTS},
    {"p pAW pARC i z", "memccpy", LEAF, USES_ARGUMENTS},
    {"p pATW pARC z", "memcpy strncpy", LEAF, USES_ARGUMENTS},
    {"p pTW pRC z", "memmove", LEAF, USES_ARGUMENTS},
    {"p pAW pARC z", "mempcpy stpncpy", LEAF, USES_ARGUMENTS},
    {"p pTW i z", "memset", LEAF, USES_ARGUMENTS},
    {"p pAW pARC", "stpcpy", LEAF, USES_ARGUMENTS},
    {"p pATW pARC", "strcpy", LEAF, USES_ARGUMENTS},
    {"p pAT pARC", "strcat", LEAF, USES_ARGUMENTS},
    {"p pAT pARC z", "strncat", LEAF, USES_ARGUMENTS},
    {"v pWC pRC z", "memset_pattern4 memset_pattern8 memset_pattern16", LEAF, USES_ARGUMENTS},
    {"p pAW pARC z z", "__memcpy_chk", TAME | CALL_NOCALLBACK, USES_ARGUMENTS},
    {"p pW i z z", "__memset_chk", TAME | CALL_NOCALLBACK, USES_ARGUMENTS},

    // These read the locale.
    {"d pC", "atof", LEAF, NO_WRITE},
    {"l pC", "atoi atol atoll", LEAF, NO_WRITE},
    {"i pC pC", "strcasecmp strcoll", LEAF, NO_WRITE},
    {"i pC pC z", "strncasecmp", LEAF, NO_WRITE},
    {"i i", "isascii isdigit", LEAF},
    {"d pR pC", "strtod", LEAF},
    {"f pR pC", "strtof", LEAF},
    {"l pR pC i", "strtol strtoll strtoul strtoull", LEAF},
    {"z pC pRC z", "strxfrm", LEAF},
    {"p p pRC", "strtok", LEAF},
    {"p p pRC p", "strtok_r __strtok_r", LEAF},

    {"l l", "abs labs llabs ffs ffsl ffsll fls flsl flsll toascii htonl ntohl", PURE},
    {"s s", "htons ntohs", PURE},
    {"r r", "cbrt ceil fabs floor nearbyint round roundeven trunc", PURE},
    {"r r r", "copysign fmax fmin fmaximum_num fminimum_num", PURE},
    {"r r",
     "acos acosh asin asinh atan atanh cos cosh erf exp exp2 exp10 expm1 log log10 log1p log2 logb "
     "rint sin sinh sqrt tan tanh tgamma",
     LEAF, SETS_ERRNO},
    {"r r r", "atan2 fdim fmod hypot nextafter pow remainder", LEAF, SETS_ERRNO},
    {"r r l", "ldexp scalbn scalbln", LEAF, SETS_ERRNO},
    {"i r", "ilogb", LEAF, SETS_ERRNO},
    {"r pC", "nan", LEAF, READS_ARGUMENTS},
    {"r r pC", "frexp modf", LEAF, WRITES_ARGUMENTS},
    {"r r r pWC", "remquo", LEAF, (WRITES_ARGUMENTS & SETS_ERRNO)},
    {"v r pWC pWC", "sincos", LEAF, (WRITES_ARGUMENTS & SETS_ERRNO)},

    {"i", "getchar", SYSTEM},
    {"i i", "putchar", SYSTEM},
    {"l pC",
     "_IO_getc closedir fclose feof fflush fgetc fileno ftell ftello ftrylockfile getc pclose "
     "times uname",
     SYSTEM},
    {"i i pC", "_IO_putc fputc fstat fstatvfs getitimer putc ungetc", SYSTEM},
    {"v pC", "clearerr flockfile funlockfile rewind", SYSTEM},
    {"i pRC", "puts remove rmdir unlink unsetenv", SYSTEM},
    {"v pRC", "perror", SYSTEM},
    {"i pRC l", "access chmod mkdir", SYSTEM},
    {"i pRC l l", "chown lchown", SYSTEM},
    {"i pRC pC", "fputs lstat stat statvfs", SYSTEM},
    {"i pRC pRC", "rename utime utimes", SYSTEM},
    {"i pC pC", "fgetpos gettimeofday", SYSTEM},
    {"i pC p", "fsetpos", SYSTEM},
    {"i pC l i", "fseek fseeko", SYSTEM},
    {"i pC z", "getlogin_r", SYSTEM},
    {"v pC p", "setbuf", SYSTEM},
    {"i pC p i z", "setvbuf", SYSTEM},
    {"p p", "gets", SYSTEM},
    {"p pC", "ctermid", SYSTEM},
    {"p pRC", "getpwnam", SYSTEM},
    {"p pRC p", "realpath", SYSTEM},
    {"z pRC pC z", "readlink", SYSTEM},
    {"p pW i pC", "fgets", SYSTEM},
    {"z pWC z z pC", "fread", SYSTEM},
    {"z pRC z z pC", "fwrite", SYSTEM},
    {"pA", "tmpfile", SYSTEM},
    {"pA pRC", "opendir", SYSTEM},
    {"pA i pRC", "fdopen", SYSTEM},
    {"pA pRC pRC", "fopen popen", SYSTEM},
    {"i pRC .", "printf scanf __isoc99_scanf", SYSTEM},
    {"i pRC pRC .", "sscanf __isoc99_sscanf", SYSTEM},
    {"i pC pRC .", "fprintf fscanf", SYSTEM},
    {"i pAWC pRC .", "sprintf", SYSTEM},
    {"i pAWC z pRC .", "snprintf", SYSTEM},
    {"i pRC p", "vprintf vscanf", SYSTEM},
    {"i pRC pRC p", "vsscanf", SYSTEM},
    {"i pC pRC p", "vfprintf vfscanf vsprintf", SYSTEM},
    {"i pC z pRC p", "vsnprintf", SYSTEM},
    {"i pC", "ferror", TAME, NO_WRITE, true},
    {"p pC", "getenv", TAME, NO_WRITE, true},
    {"l pC", "mktime", ENDS | CALL_NOFREE, 0, true},
    {"i i pRC pC", "setitimer", ENDS | CALL_NOFREE, 0, true},
    {"i pRC i .", "open", MAY_CANCEL},
    {"z i pC z", "read", MAY_CANCEL},
    {"z i pRC z", "write", MAY_CANCEL},
    {"z i pC z l", "pread", MAY_CANCEL},
    {"z i pRC z l", "pwrite", MAY_CANCEL},
    {"i pRC", "system", MAY_CANCEL},
    {"v p z z pC", "qsort", MAY_CANCEL},

    {"v", "abort", TAME | CALL_NORETURN},
    {"v", "_ZSt9terminatev", CALL_NOFREE | CALL_NORETURN},
    {"v p p p", "__cxa_throw", CALL_NORETURN},
    {"v i", "exit _Exit", CALL_NOFREE},
    {"i", "fork", CALL_NOFREE},
    {"i p", "atexit __cxa_guard_acquire", CALL_NOFREE},
    {"v p", "__cxa_guard_abort __cxa_guard_release", CALL_NOFREE},
    {"i p p", "execv execvp", CALL_NOFREE},
    {"i p p .", "execl execle execlp", CALL_NOFREE},
    {"i p p p", "__cxa_atexit execvP execve execvpe", CALL_NOFREE},
    {"i p z z", "posix_memalign", CALL_NOFREE},
    {"v z p p i", "__atomic_load __atomic_store", CALL_NOFREE},
    {"p z", "__kmpc_alloc_shared", CALL_NOFREE},
    {"z p p z", "strlcat strlcpy", CALL_NOFREE},
    {"z p z", "__strlen_chk", CALL_NOFREE},
    {"z p p z z", "__strlcat_chk __strlcpy_chk", CALL_NOFREE},
    {"p p p z", "__stpcpy_chk __strcat_chk __strcpy_chk", CALL_NOFREE},
    {"p p p z z", "__memmove_chk __mempcpy_chk __stpncpy_chk __strncat_chk __strncpy_chk",
     CALL_NOFREE},
    {"p p p i z z", "__memccpy_chk", CALL_NOFREE},
    {"i p i z p .", "__sprintf_chk", CALL_NOFREE},
    {"i p i z p p", "__vsprintf_chk", CALL_NOFREE},
    {"i p z i z p .", "__snprintf_chk", CALL_NOFREE},
    {"i p z i z p p", "__vsnprintf_chk", CALL_NOFREE},
};

static const LibraryRow *row_named(const char *name, size_t length) {
  static Arena arena;
  static Map by_name;
  if (!by_name.count)
    for (const LibraryRow *row = rows; row < rows + COUNT_OF(rows); row++)
      for (const char *word = row->names; *word; word += *word == ' ') {
        map_put(&arena, &by_name, word, strcspn(word, " "), row);
        word += strcspn(word, " ");
      }
  return map_get(&by_name, name, length);
}

// Shortens `*length` if the name ends so.
static bool strip(const char *name, size_t *length, const char *suffix) {
  size_t size = strlen(suffix);
  bool ends = *length > size && strncmp(name + *length - size, suffix, size) == 0;
  *length -= ends ? size : 0;
  return ends;
}

// glibc also has __NAME_finite for some functions on floats.
static const LibraryRow *find_row(const char *name, FloatFormat *real) {
  size_t length = strlen(name);
  if (strncmp(name, "__", 2) == 0 && strip(name, &length, "_finite")) {
    name += 2;
    length -= 2;
  }
  *real = FLOAT_DOUBLE;
  const LibraryRow *row = row_named(name, length);
  if (row)
    return row;
  if (strip(name, &length, "64") || strip(name, &length, "_unlocked"))
    return row_named(name, length);
  // Where long double is double.
  if (!strip(name, &length, "l") && strip(name, &length, "f"))
    *real = FLOAT_SINGLE;
  row = row_named(name, length);
  return row && strchr(row->prototype, 'r') ? row : NULL;
}

static bool is_of_type(const Function *function, const Type *type, char letter, FloatFormat real) {
  switch (letter) {
  case 'v':
    return type == type_void();
  case 'p':
    return type->kind == TYPE_POINTER;
  case 's':
  case 'i':
    return type == type_int(letter == 's' ? 16 : 32);
  case 'l':
    return type == type_int(32) || type == type_int(64);
  case 'z':
    return type == type_int(layout_index_width(layout_of(function->module->data_layout), 0));
  case '.':
    return false;
  default:
    return type == type_float(letter == 'r' ? real : letter == 'f' ? FLOAT_SINGLE : FLOAT_DOUBLE);
  }
}

// Returns the rest of the prototype.
static const char *read_marks(const char *at, bool is_noundef, ValueAttributes *into) {
  static const uint32_t flags[] = {['R'] = VALUE_NOWRITE,  ['W'] = VALUE_NOREAD,
                                   ['A'] = VALUE_NOALIAS,  ['U'] = VALUE_NOUNDEF,
                                   ['N'] = VALUE_NONNULL,  ['T'] = VALUE_RETURNED,
                                   ['P'] = VALUE_ALLOCPTR, ['L'] = VALUE_ALLOCALIGN};
  into->flags = is_noundef && *at != 'v' ? VALUE_NOUNDEF : 0;
  for (at++; *at && *at != ' '; at++) {
    into->flags |= flags[(unsigned char)*at];
    into->uncaptured |= *at == 'C' ? CAPTURE_ANY : 0U;
  }
  return at + (*at == ' ');
}

bool library_attributes(Arena *arena, const Function *declaration, CallAttributes *into) {
  FloatFormat real;
  const LibraryRow *row = find_row(declaration->name, &real);
  const Type *result = declaration->results.count ? declaration->results.items[0] : type_void();
  if (!row || linkage_is_local(declaration->symbol.linkage) || declaration->results.count > 1 ||
      !is_of_type(declaration, result, *row->prototype, real))
    return false;
  CallAttributes known = {row->flags, row->bans, .allocator = row->allocator};
  const char *at = read_marks(row->prototype, row->is_all_noundef, &known.result);
  const ValueIds *parameters = function_parameters(declaration);
  for (uint32_t i = 0; i < parameters->count; i++) {
    if (!*at || !is_of_type(declaration, value_type(declaration, parameters->items[i]), *at, real))
      return false;
    at = read_marks(at, row->is_all_noundef, attributes_edit_parameter(arena, &known, i));
  }
  if (strcmp(at, declaration->variadic ? "." : "") != 0)
    return false;
  *into = known;
  return true;
}
