cmake_minimum_required(VERSION 3.19)
project(gpufarm VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Sizes and plans GPU sites, from chip to bill")

include(CTest)
include(GNUInstallDirs)

option(GPUFARM_WERROR "Treat warnings in the source as errors" OFF)
option(GPUFARM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(GPUFARM_FUZZ "Build the libFuzzer targets; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_XOPEN_SOURCE=700)
# Fused multiply-adds would make the last digits differ from one machine to the next.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(GPUFARM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(GPUFARM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

set(GPUFARM_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
    -Wmissing-prototypes -Wformat=2 -Wcast-qual -Wvla -Wno-missing-field-initializers
    $<$<BOOL:${GPUFARM_WERROR}>:-Werror>)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gpufarm)

find_package(PkgConfig REQUIRED)
if(BUILD_TESTING)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
  if(NOT CMOCKA_FOUND)
    # No test at all is added, so that `ctest --no-tests=error` fails in tests/run.sh and in CI.
    message(NOTICE "cmocka is not installed, so the tests are left out; tests/run.sh installs it")
    set(BUILD_TESTING OFF)
  endif()
endif()

add_subdirectory(lib)
add_subdirectory(lib/python)
add_subdirectory(cmd)
add_subdirectory(man)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

# run.sh builds the checkout, so it is of no use elsewhere.
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/gpufarm USE_SOURCE_PERMISSIONS
        PATTERN run.sh EXCLUDE)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
include(.cmake/package.cmake)
