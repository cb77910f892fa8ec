# A seat that takes two seconds, holds the position "$1" and attacks all that it is shown.
# It is a shell script so that eight of them cost the machine next to nothing.
prompt=$(cat)
sleep 2
stance="\"position\": \"$1\", \"recommendation\": \"Say $1.\""
case $TRIBUNAL_STEP in
position)
  citation='{"path": "cart.js", "lines": "1", "quote": "export const fee = 5;"}'
  echo "{$stance, \"claims\": [{\"claim\": \"It is $1.\", \"basis\": \"artifact\",
    \"citations\": [$citation], \"confidence\": 0.8, \"falsifier\": \"\", \"decisive\": true}]}"
  ;;
clerk)
  echo '{"same": [], "conflicts": [], "unsupported": []}'
  ;;
*)
  attacks=$(printf '%s\n' "$prompt" | sed -n '/^## Claims by other seats/,$ {
    s/^{"id":\("[^"]*"\).*/{"id": \1, "move": "attack", "reason": "No."}/p
  }' | paste -s -d , -)
  echo "{$stance, \"responses\": [$attacks], \"revisions\": []}"
  ;;
esac
