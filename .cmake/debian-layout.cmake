# Run by CPack on the staged files: what Debian expects beyond a plain install.
set(usr ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(share ${usr}/share)

if(CPACK_GENERATOR STREQUAL DEB)
  # Debian's zsh reads site-functions under /usr/local only.
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  file(RENAME ${share}/doc/gpufarm/LICENSE ${share}/doc/gpufarm/copyright)
  # Every Python 3 of Debian's reads this one folder.
  file(GLOB python ${usr}/lib/python3*)
  file(RENAME ${python} ${usr}/lib/python3)
  file(GLOB packages ${usr}/lib/python3/*-packages)
  file(RENAME ${packages} ${usr}/lib/python3/dist-packages)
  execute_process(COMMAND gzip -9nr ${share}/man COMMAND_ERROR_IS_FATAL ANY)
endif()
