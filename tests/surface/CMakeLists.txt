# library.txt and command.txt list what users may rely on.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME surface-library
         COMMAND sh ${here}/unchanged.sh library ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR}/include)
add_test(NAME surface-documented COMMAND sh ${here}/documented.sh ${PROJECT_SOURCE_DIR})
add_test(NAME surface-layers COMMAND sh ${here}/layers.sh ${PROJECT_SOURCE_DIR}
         $<TARGET_OBJECTS:ferry> $<TARGET_OBJECTS:ferry-matrix> $<TARGET_OBJECTS:ferry-cli>
         COMMAND_EXPAND_LISTS)

if(TARGET ferry-manual)
    add_test(NAME surface-command
             COMMAND sh ${here}/unchanged.sh command ${PROJECT_BINARY_DIR}/packaging/ferry.1)
endif()

# The sanitizers would see only what other tests run.
if(NOT FERRY_SANITIZE)
    add_test(NAME surface-completion COMMAND bash ${here}/completion.sh
             ${PROJECT_SOURCE_DIR}/packaging/completion.bash $<TARGET_FILE:ferry-command>)
    ferry_test_environment(surface-completion)
endif()
