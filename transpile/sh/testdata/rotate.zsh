#!/usr/bin/env zsh
# Keeps the newest logs, and says how much was freed.
emulate -L zsh
setopt err_exit extended_glob
autoload -Uz compinit && compinit
bindkey -e

keep=${1:-3}
logs=(logs/*.log(N.om))
freed=0 count=0

size_of() { wc -c < $1 }

for log in ${logs[keep+1,-1]}; do
  if [[ ${log:t} == (#i)audit-<1-99>.log ]] continue
  (( freed += $(size_of $log), count++ ))
  {
    gzip -c $log > archive/${log:t:r}.gz
  } always {
    rm -f -- $log
  }
done

case $count in
  0) print 'nothing to do' ;;
  <1-9>) printf '%d logs, %.1f KiB\n' $count $(( freed / 1024. )) ;;
  *) print -u2 'that was a lot' ;;
esac
