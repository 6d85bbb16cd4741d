<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lrgui">
    <comment>lrgui scene</comment>
    <comment xml:lang="zh_CN">lrgui 场景</comment>
    <icon name="lrgui"/>
    <glob pattern="*.lrgui"/>
  </mime-type>
</mime-info>
