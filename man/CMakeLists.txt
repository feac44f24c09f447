# The references of keys, figures and rules are written into their pages from the tables.
add_executable(reference EXCLUDE_FROM_ALL reference.c)
target_link_libraries(reference PRIVATE gpufarm_objects)
target_compile_options(reference PRIVATE ${GPUFARM_WARNINGS})

set(pages gpufarm-site.5 gpufarm-figures.7 gpufarm-rules.7)
set(topics keys figures rules)
add_custom_target(manual)
foreach(page topic IN ZIP_LISTS pages topics)
  set(arguments -DREFERENCE=$<TARGET_FILE:reference> -DTOPIC=${topic}
      -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/${page} -P ${CMAKE_CURRENT_SOURCE_DIR}/update.cmake)
  add_custom_command(TARGET manual POST_BUILD COMMAND ${CMAKE_COMMAND} ${arguments} VERBATIM)
  if(BUILD_TESTING)
    add_test(NAME manual_${topic} COMMAND ${CMAKE_COMMAND} -DCHECK=ON ${arguments})
  endif()
endforeach()
add_dependencies(manual reference)
if(BUILD_TESTING)
  set_target_properties(reference PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# Makes `page` from its template and the sections in `folder`: those named first, then any others.
function(assemble page folder)
  file(GLOB found CONFIGURE_DEPENDS ${folder}/*.mdoc)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/\\0.mdoc"
       OUTPUT_VARIABLE parts)
  list(APPEND parts ${found})
  list(REMOVE_DUPLICATES parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  set(sections "")
  foreach(part ${parts})
    file(READ ${part} text)
    string(APPEND sections "${text}")
  endforeach()
  configure_file(${page}.in ${page} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
endfunction()

assemble(gpufarm-models.7 models compute fabric racks room cooling weather battery dispatch grid
         connection contracts work llm training serving cost plant business ranges)
assemble(gpufarm-benchmarks.7 benchmarks release solar report optimize sweep work audit)

foreach(section 1 3 5 7)
  file(GLOB written CONFIGURE_DEPENDS *.${section})
  install(FILES ${written} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
