#include "oracle/foldcheck.h"
