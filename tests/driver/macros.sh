#!/bin/sh
# However the host gets a macro or finds a header, so does the GPU's text.
. "$(dirname "$0")/common.sh"

put only_macros.h '#include "nested.h"' '#include <sysexits.h>' 'this is no C' '#define IMACROS 1'
put nested.h 'nor this' '#define NESTED 1'
put forced.h '#define FORCED 1'
put cpath/found.h '#define CPATH 1'
put c_include_path/a.h '#define C_INCLUDE_PATH 1'
put long/b.h '#define LONG_FOLDER 1'
put after/c.h '#define AFTER 1'
put after/b.h '#define LONG_FOLDER 0'
put prefix/rest/d.h '#define PREFIXED 1'
put first/e.h '#include_next <e.h>' '#if !__has_include_next(<only_first.h>)' '#define FIRST 1' '#endif'
put first/only_first.h
put second/e.h '#define SECOND 1'
put 'a folder/f.h' '#define SPACED 1'
put hidden/g.h '#define HIDDEN_FOLDER 1'
put site.h '#define HAS_INCLUDE 1'
put computed.h '#define COMPUTED 1'
put float.h '#define OWN_FLOAT_H 1'
put again.h '#ifndef AGAIN' '#define AGAIN 1' '#endif'
put outer.rsp "-DRESPONSE=1 '-Ia folder' @inner.rsp"
put inner.rsp '"-DQUOTED=(2 - 1)" -DESCAPED=\"a\ b\"'
put wrapper '#!/bin/sh' "exec $compiler -DWRAPPER=1 -Ihidden \"\$@\""
chmod +x wrapper
if "$compiler" --version | grep -q clang; then
    put settings.cfg -DCONFIGURED=1
    own_options="--config ./settings.cfg -Xclang -DOWN_OPTION=1"
else
    put settings.specs '*cpp:' '+ -DCONFIGURED=1'
    own_options="-specs=settings.specs -DOWN_OPTION=1"
fi

names="IMACROS NESTED FORCED CPATH C_INCLUDE_PATH LONG_FOLDER AFTER PREFIXED FIRST SECOND SPACED
    HIDDEN_FOLDER HAS_INCLUDE COMPUTED OWN_FLOAT_H AGAIN RESPONSE WRAPPER CONFIGURED OWN_OPTION WP
    XPREPROCESSOR LONG_OPTION _REENTRANT __FAST_MATH__ __OPTIMIZE__ __linux__"
cat >k.c <<END
#include <ferry/kernel.h>
#include <a.h>
#include <b.h>
#include <c.h>
#include <d.h>
#include <e.h>
#include <f.h>
#include <g.h>
#include "float.h"
#include HEADER
#include "again.h"
#undef AGAIN
#include "again.h"
#define HAS(name) __has_include(name)
#if __has_include("site.h") && HAS(<unistd.h>) && __has_include(HEADER) && !HAS("absent.h")
#include "site.h"
#endif

#include <errno.h>
#include <sys/param.h>
#ifndef PIPE_BUF
#define PIPE_BUF 7
#endif
enum {
$(for name in $names; do echo "got_$name = $name,"; done)
quoted = QUOTED,
escaped = sizeof ESCAPED,
from_system = EX_USAGE + PIPE_BUF + EDOM + RAND_MAX / 2,
#if defined(__x86_64__) || defined(__SSE2__) || defined(__GNUC__) || defined(REMOVED)
on_host = 1,
#else
on_host = 0,
#endif
};
END

export CPATH=cpath C_INCLUDE_PATH=c_include_path
compiler=./wrapper
# shellcheck disable=SC2086
quietly compile -Werror -O1 -DFERRY_NO_CHECK_DEVICE -imacros only_macros.h --include=forced.h \
    -include found.h --include-directory long -idirafter after -iprefix prefix/ -iwithprefix rest \
    -Ifirst -isystem second @outer.rsp -Wp,-DWP,-DREMOVED,-UREMOVED -Xpreprocessor -DXPREPROCESSOR \
    --define-macro LONG_OPTION=1 '-DHEADER="computed.h"' -pthread -ffast-math $own_options
set --
for name in $names; do set -- "$@" "got_$name = 1,"; done
expect_in_text k.o "$@" 'quoted = (2 - 1),' 'escaped = sizeof "a b",' 'on_host = 0,' \
    'from_system = 64 + 4096 + 33 + 2147483647 / 2,'
! grep -q 'no C\|nor this' "$scratch/view" || fail "-imacros gave more than macros"

put k.c '#include <ferry/kernel.h>' '#if FERRY_HOST_CODE' '#include "site.h"' '#endif' \
    '#ifndef HAS_INCLUDE' '#define HAS_INCLUDE 2' '#endif'
expect_refusal "kernels would take \`#define HAS_INCLUDE 2\`"
put k.c '#define TEXT(x) #x' '#if __has_include(TEXT(site.h))' '#endif'
expect_refusal "k.c:2: cannot tell which header"
put twice.h '#include HEADER'
put k.c '#define HEADER "site.h"' '#include "twice.h"' '#undef HEADER' \
    '#define HEADER "forced.h"' '#include "twice.h"'
expect_refusal 'twice.h:1: this #include names both "site.h" and "forced.h"'
put loop.rsp @loop.rsp
expect_refusal "does one name itself" @loop.rsp
expect_refusal "cannot read the response file absent.rsp" @absent.rsp
