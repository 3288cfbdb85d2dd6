SELECT file, declared, found
FROM files
ORDER BY file
