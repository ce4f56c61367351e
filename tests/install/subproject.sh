#!/bin/sh
# subproject.sh add_subdirectory|FetchContent builds Ferry and the examples as parts of one project.
. "$(dirname "$0")/common.sh"
need readelf
enter_scratch

cp -R "$SOURCE/tests/install/subproject/CMakeLists.txt" "$SOURCE/examples" .
mkdir ferry
for part in CHANGELOG.md CMakeLists.txt CONTRIBUTING.md LICENSE README.md bindings cmake docs examples include src tools; do
    cp -R "$SOURCE/$part" ferry
done

# The example plug-in joins this copy, as docs/plugins.md says.
cp -R examples/backend ferry/src/backends/threads
echo '#include <ferry/lowering/opencl.h>' >ferry/src/backends/threads/lowering.h
echo 'BACKEND(threads)' >>ferry/src/backends/list.h

if [ "$1" = FetchContent ]; then
    need git
    # Neither a hook's repository nor the user's settings may reach this one.
    # shellcheck disable=SC2046
    unset $(git rev-parse --local-env-vars)
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    repository=$scratch/repository
    mv ferry "$repository"
    quietly git -C "$repository" init
    quietly git -C "$repository" add .
    quietly git -C "$repository" -c user.name=test -c user.email=test@example.invalid \
        commit -m Ferry
    commit=$(git -C "$repository" rev-parse HEAD)
    expected=shared
    set -- -DFERRY_URL="file://$repository" -DFERRY_COMMIT="$commit" -DBUILD_SHARED_LIBS=ON
else
    expected=static
    set --
fi

# Only the full tests build the library again.
if [ "${FERRY_TEST_FULL:-}" != 1 ]; then
    quietly cmake -S . -B build "$@"
    quietly cmake --build build --target ferry-cc
    exit
fi

# Unoptimised and without the check device, which compiles soonest.
cmake_build . build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-DFERRY_NO_CHECK_DEVICE "$@"
for example in $examples conduction solve; do
    expect_linkage "build/examples/$example/$example" $expected
    run_on "build/examples/$example/$example" serial openmp threads
done
grep -rq ferry_threads_lowering --include=libferry.a build || fail "its lowering was not built in"

quietly cmake --install build --prefix "$PWD/installed"
[ ! -e installed ] || fail "Ferry installed itself with the project, unasked"
