<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-egolink-study">
    <comment>EgoLink study</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="egolink-desktop"/>
    <glob pattern="*.egolink"/>
  </mime-type>
</mime-info>
