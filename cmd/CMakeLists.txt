find_package(Threads REQUIRED)

file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(gpufarm_cli STATIC ${shared_sources})
target_include_directories(gpufarm_cli PUBLIC shared)
target_compile_options(gpufarm_cli PUBLIC ${GPUFARM_WARNINGS})
target_link_libraries(gpufarm_cli PUBLIC gpufarm Threads::Threads)

# An installed tool finds the library from its own place, so a prefix may be anywhere, and may move.
file(RELATIVE_PATH bindir_to_libdir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
list(APPEND CMAKE_INSTALL_RPATH $ORIGIN/${bindir_to_libdir})

# Each file here is one tool.
file(GLOB tool_sources CONFIGURE_DEPENDS gpufarm-*.c)
add_custom_target(tools ALL DEPENDS site.schema.json)
foreach(source ${tool_sources})
  get_filename_component(tool ${source} NAME_WE)
  add_executable(${tool} ${source})
  target_link_libraries(${tool} PRIVATE gpufarm_cli)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(tools ${tool})
  list(APPEND tool_names ${tool})
endforeach()
install(TARGETS ${tool_names})

add_custom_command(OUTPUT site.schema.json COMMAND gpufarm-catalog --schema -o site.schema.json
                   DEPENDS gpufarm-catalog gpufarm VERBATIM)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/site.schema.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/gpufarm)

add_subdirectory(completion)
