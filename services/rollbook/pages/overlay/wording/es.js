export default {
  overlay: { against: "contra", byHand: "dados de mesa", journey: "Viaje", combat: "Combate" },
  setup: {
    title: "Overlay para directos",
    pageLanguage: "Idioma de esta página",
    options: "Opciones",
    widgets: "Elementos",
    widget: {
      roll: "Tirada",
      company: "Compañía",
      journey: "Viaje",
      combat: "Combate",
      ticker: "Crónica",
    },
    characters: "Personajes",
    charactersHint: "Si no eliges ninguno, salen todos.",
    position: "Posición",
    place: {
      "top-left": "Arriba a la izquierda",
      top: "Arriba",
      "top-right": "Arriba a la derecha",
      left: "Izquierda",
      center: "Centro",
      right: "Derecha",
      "bottom-left": "Abajo a la izquierda",
      bottom: "Abajo",
      "bottom-right": "Abajo a la derecha",
    },
    theme: "Tema",
    themeName: { ember: "Ascua", parchment: "Pergamino", lacquer: "Laca" },
    language: "Idioma",
    campaignLanguage: "El de la campaña",
    scale: "Tamaño",
    delay: "Retardo (segundos)",
    delayHint: "Lo retrasa todo, por si la imagen llega tarde.",
    hold: "Tirada (segundos)",
    holdHint: "Con 0 se queda hasta la siguiente.",
  },
  preview: {
    title: "Vista previa",
    backdrop: "Fondo",
    backdropName: { dark: "Oscuro", light: "Claro", busy: "Recargado" },
    sample: "Tirada de prueba",
    sampleHint: "Solo en esta vista: no se guarda ni sale en el directo.",
    who: "Tu personaje",
    success: "Éxito",
    failure: "Fracaso",
  },
  link: {
    title: "Enlace para OBS",
    copy: "Copiar enlace",
    copied: "Copiado",
    copyByHand: "Pulsa Ctrl+C",
    steps:
      "En OBS, añade una fuente de tipo Navegador, pega el enlace como URL y dale el tamaño de tu lienzo, por ejemplo 1920 × 1080. El enlace solo muestra lo público y no permite jugar.",
  },
  access: {
    missing:
      "Esta página necesita un token. Ábrela desde la mesa, o pega aquí un enlace de overlay o un token.",
    unauthorized:
      "Este token no existe o ha sido revocado. Pide un enlace nuevo a quien dirige la partida y pégalo aquí.",
    unreachable:
      "Rollbook no responde. Comprueba que está en marcha: esta página sigue intentándolo.",
    personal:
      "Este token es de un miembro o de un bot, así que no debe ir a OBS. Pide un enlace de overlay a quien dirige la partida y pégalo aquí.",
    gameMaster:
      "Este token ve todos los secretos, así que no debe ir a OBS. Crea uno que solo pueda mirar.",
    noCampaign: "Aún no hay ninguna campaña. Crea una primero en la mesa.",
    campaign: "Campaña",
    make: "Crear un token de solo lectura",
    paste: "Enlace o token",
    use: "Usar",
  },
};
